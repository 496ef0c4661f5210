from dataclasses import field

from edad.ledger.core.frozen import Frozen
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.characters import Mark
from edad.ledger.core.state.plain import plain_data


class Action(Frozen):
    """Something declared in an entry, which waits on the stack until it is resolved."""

    entry: str
    actor: CharacterId
    verb: str
    target: CharacterId | None = None
    reaction: bool = False
    keys: dict[str, str] = {}

    @property
    def targets(self) -> list[CharacterId]:
        """Those after the first are in the key `others`."""
        return [who for who in (self.target, *self.keys.get("others", "").split(",")) if who]


@plain_data
class Fighter:
    side: str
    npc: bool = False
    surprised: bool = False
    present: bool = True
    resources: dict[str, Amount] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)


@plain_data
class Fight:
    number: int
    name: str | None
    over: bool = False
    round: int = 0
    order: list[CharacterId] = field(default_factory=list)
    may_act: list[CharacterId] = field(default_factory=list)
    # In the order in which they were named, which settles ties. Those who left are kept.
    fighters: dict[CharacterId, Fighter] = field(default_factory=dict)
    stack: list[Action] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    # Faces typed ahead, by declaring entry and then by slot.
    typed: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    # Every side that each has been on, for those who changed sides.
    former_sides: list[tuple[CharacterId, str]] = field(default_factory=list)

    def holds(self, who: CharacterId) -> bool:
        return who in self.fighters and self.fighters[who].present

    def present(self) -> list[CharacterId]:
        return [who for who, fighter in self.fighters.items() if fighter.present]

    def foes(self) -> list[CharacterId]:
        """The NPCs who fought on a side that never had a player character."""
        places = [*self.former_sides, *((who, f.side) for who, f in self.fighters.items())]
        friendly = {side for who, side in places if not self.fighters[who].npc}
        return list(dict.fromkeys(who for who, side in places if side not in friendly))


@plain_data
class Encounter:
    """A fight prepared ahead: each model with its number of copies, and the NPCs who take part."""

    name: str
    members: dict[CharacterId, int]
    # The latest fight in which it was played.
    fight: int | None = None
