"""How players learn an NPC's name. Any entry may need it, so it loads by itself."""

from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State


class NpcsNamed(Event):
    """The names of the NPCs that an entry cites, for an audience that may not know them yet."""

    stored_as = "character.npcs-named.v1"
    names: dict[CharacterId, str]

    def apply(self, state: State) -> None:
        for who, name in self.names.items():
            state.meet(who, name)
