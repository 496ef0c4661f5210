"""A frame as a page sets it out: who stands where, and what has just changed for them."""

from dataclasses import dataclass

from edad.ledger.messages import Joined, Message
from edad.projections.fights.frames import FighterFrame, Frame
from edad.projections.pages.charts import TINTS, percent
from edad.projections.what_if.comparison import fares_otherwise

# In a crowd, a board keeps to the head of the order, the party, and those who have changed.
_CROWD = 16
_HEAD = 8


@dataclass(frozen=True)
class Seat:
    fighter: FighterFrame
    # The same for a fighter on every board, so that a script can move them from place to place.
    key: int
    tint: str
    rank: int | None
    acts: bool
    change: int
    health: str
    former_health: str
    details: list[object]
    # In a what-if: whether the fighter fares otherwise in the two fights.
    differs: bool


@dataclass(frozen=True)
class Board:
    frame: Frame
    seats: list[Seat]
    left_out: int


class Cast:
    """Everyone who appears in some frames, each with a key and their side's tint."""

    def __init__(self, frames: list[Frame]) -> None:
        self.fighters = {f.id: f for frame in frames for f in frame.fighters.values()}
        self._keys = {who: key for key, who in enumerate(self.fighters)}
        # The party's side comes first, so that it has the same tint in every fight.
        everyone = (f for frame in frames for f in frame.fighters.values())
        self.sides = list(dict.fromkeys(f.side for f in sorted(everyone, key=lambda f: f.npc)))

    def tint(self, side: str) -> str:
        return f"tint-{self.sides.index(side) % TINTS}"

    def members(self, side: str) -> list[FighterFrame]:
        return [fighter for fighter in self.fighters.values() if fighter.side == side]

    def board(self, frame: Frame, before: Frame | None, beside: Frame | None) -> Board:
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys(frame.order), 1)}
        earlier, elsewhere = by_id(before or frame), by_id(beside or frame)
        present = [frame.fighters[n] for n in ranks | frame.fighters if frame.fighters[n].present]
        seats = []
        for place, fighter in enumerate(present):
            was = earlier.get(fighter.id, fighter)
            differs = fares_otherwise(elsewhere.get(fighter.id, fighter), fighter)
            notable = differs or not fighter.npc or (was.hp, was.down) != (fighter.hp, fighter.down)
            if len(present) > _CROWD and place >= _HEAD and not notable:
                continue
            seat = Seat(
                fighter,
                self._keys[fighter.id],
                self.tint(fighter.side),
                ranks.get(fighter.name),
                acts=fighter.name in frame.may_act,
                change=(fighter.hp or 0) - (was.hp or 0),
                health=percent(health(fighter), 1),
                former_health=percent(health(was), 1),
                details=_details(frame, fighter, was),
                differs=differs,
            )
            seats.append(seat)
        return Board(frame, seats, len(present) - len(seats))


def by_id(frame: Frame) -> dict[str, FighterFrame]:
    return {fighter.id: fighter for fighter in frame.fighters.values()}


def health(fighter: FighterFrame) -> float:
    """From 0 to 1. One whose hit points are unknown is whole until they fall."""
    if fighter.hp is None or not fighter.max_hp:
        return 0 if fighter.down else 1
    return min(max(fighter.hp / fighter.max_hp, 0), 1)


def _details(frame: Frame, fighter: FighterFrame, was: FighterFrame) -> list[object]:
    """A resource at zero is shown only as it runs out."""
    name = frame.system.words.name
    return [
        *([Message("word.down")] if fighter.down else []),
        *frame.conditions_of(fighter),
        *(
            Joined([name("resource", id), amount], "\N{NO-BREAK SPACE}")
            for id, amount in fighter.resources.items()
            if (amount or was.resources.get(id)) and not fighter.down
        ),
        *fighter.notes,
    ]
