from dataclasses import field
from typing import Literal

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.affinity import Temper
from edad.ledger.core.state.plain import plain_data
from edad.ledger.core.state.providence import Pool

Role = Literal["pc", "npc", "model"]
Status = Literal["active", "retired", "dead"]
Stat = int | str
# A fact that a rule system notes for itself.
Mark = bool | int | str | tuple[str, ...]
# The party's purse holds things as a character does, under this id.
PURSE = "purse"


@plain_data
class Item:
    """`kind` and `traits` mean what the rule system says; `wear` is the damage it has taken."""

    kind: str
    traits: dict[str, Stat] = field(default_factory=dict)
    wear: int = 0


@plain_data
class NamedAction:
    """One of the system's actions, with keys filled in."""

    verb: str
    keys: dict[str, str] = field(default_factory=dict)


@plain_data
class CalledTest:
    """A test that the GM has called for. For a player, a secret difficulty is None."""

    dc: int | None = None
    secret: bool = False


@plain_data
class Character:
    id: CharacterId
    name: str
    role: Role = "pc"
    # False for an NPC in a player's view, who knows the name and nothing of the sheet.
    known: bool = True
    # Players are not told when an NPC retires, so for them it fades with the next adventure.
    faded: bool = False
    player: str | None = None
    status: Status = "active"
    stats: dict[str, Stat] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    # A feat that was taken twice is there twice.
    feats: list[str] = field(default_factory=list)
    # In the order in which they were equipped.
    items: dict[str, Item] = field(default_factory=dict)
    actions: dict[str, NamedAction] = field(default_factory=dict)
    goods: dict[str, int] = field(default_factory=dict)
    # Each of the goods as it is written there, by its normalised form, even when none is left.
    goods_names: dict[str, str] = field(default_factory=dict)
    # The rounds that each has left, or None when it lasts until removed.
    conditions: dict[str, int | None] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    wounds: int = 0
    # Lost before any hit point is.
    temp_hp: int = 0
    down: bool = False
    karma: int = 0
    hidden_karma: int = 0
    cults: list[str] = field(default_factory=list)
    pools: dict[str, Pool] = field(default_factory=dict)
    powers: list[str] = field(default_factory=list)
    temper: Temper = field(default_factory=Temper)
    sessions: int = 0
    # By skill, until they are rolled.
    asked: dict[str, CalledTest] = field(default_factory=dict)

    @property
    def audience(self) -> Audience:
        """Who may see this character's sheet."""
        return TABLE if self.role == "pc" else GM

    @property
    def plays(self) -> bool:
        return self.role != "model" and self.status == "active"

    @property
    def off_stage(self) -> bool:
        return self.role == "npc" and (self.down or self.faded or self.status != "active")


@plain_data
class Batch:
    """The latest characters made under one name, and the number that they reached."""

    name: str
    members: list[CharacterId]
    last: int
