from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State


class ConditionsWaned(Event):
    """Each of these conditions has one round less to run."""

    stored_as = "classic.conditions-waned.v1"
    bodily = True
    who: CharacterId
    conditions: tuple[str, ...]

    def apply(self, state: State) -> None:
        held = state.character(self.who).conditions
        for condition in self.conditions:
            if rounds := held.get(condition):
                held[condition] = rounds - 1
