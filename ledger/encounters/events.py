from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Encounter


class EncounterPrepared(Event):
    """It takes the place of any that had this name."""

    stored_as = "encounter.prepared.v1"
    name: str
    members: dict[CharacterId, int]

    def apply(self, state: State) -> None:
        state.encounters[normalise(self.name)] = Encounter(self.name, dict(self.members))


class EncounterRemoved(Event):
    stored_as = "encounter.removed.v1"
    name: str

    def apply(self, state: State) -> None:
        state.encounters.pop(normalise(self.name), None)


class EncounterStarted(Event):
    """It follows the start of its fight."""

    stored_as = "encounter.started.v1"
    name: str

    def apply(self, state: State) -> None:
        if state.fight and (encounter := state.encounters.get(normalise(self.name))):
            encounter.fight = state.fight.number
