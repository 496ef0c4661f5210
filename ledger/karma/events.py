from typing import Literal

from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.frozen import Frozen
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State

Kind = Literal[
    "start",
    "skill",
    "feat",
    "attribute",
    "reroll",
    "favour",
    "bonus",
    "gamble",
    "wager",
    "forced-reroll",
    "disaster",
    "award",
    "adjustment",
]
# What an NPC uses against the party. A lost wager or an adjustment buys it nothing.
SPENDS = ("skill", "feat", "attribute", "reroll", "favour")


class KarmaMoved(Event):
    """`what` is the id of a purchase; `date` is given for a movement older than its entry."""

    stored_as = "karma.moved.v1"
    who: CharacterId
    kind: Kind
    amount: int
    reason: str | None = None
    what: str | None = None
    hidden: bool = False
    date: str | None = None

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.karma += self.amount
        if self.hidden:
            character.hidden_karma += self.amount
        if character.role == "npc" and self.kind in SPENDS and (adventure := state.open_adventure):
            spent = adventure.spent_by_npcs
            spent[self.who] = spent.get(self.who, 0) - self.amount


class LuckTried(Event):
    """The table sees the gamble, and not what it brought."""

    stored_as = "karma.gambled.v1"
    who: CharacterId


class WagerSettled(TableEvent):
    """With no `winner`, the house won."""

    stored_as = "karma.wagered.v1"
    players: tuple[CharacterId, ...]
    winner: CharacterId | None = None


class KarmaUsedAgainst(Event):
    stored_as = "karma.used-against.v1"
    amount: int
    reason: str

    def apply(self, state: State) -> None:
        if state.adventure:
            state.adventure.stated_against += self.amount


class Foe(Frozen):
    """`fight` is the first that it was in; `stated` tells a given worth from a computed one."""

    who: CharacterId
    fight: int
    worth: int
    stated: bool
    spent: int = 0


class AwardReckoned(Event):
    stored_as = "karma.reckoned.v1"
    foes: tuple[Foe, ...] = ()
    stated: int = 0
    fraction: str

    @property
    def against(self) -> int:
        return self.stated + sum(foe.worth + foe.spent for foe in self.foes)


class SharedByAttendance(TableEvent):
    """The award went by these numbers of sessions, and not in equal shares."""

    stored_as = "karma.shared-by-attendance.v1"
    sessions: dict[CharacterId, int]
