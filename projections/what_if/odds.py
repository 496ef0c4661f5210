"""The exact odds of a roll, found by trying every way in which its dice can fall."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from edad.ledger.core.faces import Dice, RollKey, Source, Wanted
from edad.ledger.core.numbers import exact
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import Roll
from edad.ledger.dice.expression import fixed_dice
from edad.ledger.dice.notation import parse
from edad.ledger.entries.deciding import decide_again, recorded_dice
from edad.ledger.entries.history import Entry
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state
from edad.projections.what_if.dice_outcomes import (
    CERTAIN,
    ChosenFaces,
    TooManyWays,
    explore,
    values,
)

_MOST_DICE = 30


@dataclass(frozen=True)
class Odds:
    """`by_face` gives the chance of success with each face, for a roll of one die."""

    chance: Fraction
    by_face: dict[int, Fraction]

    @property
    def percent(self) -> Message:
        return Message("whatif.odds.percent", percent=exact(round(100 * self.chance, 2)))

    @property
    def figure(self) -> Message:
        """Out of the die's faces where that is whole: 10 in 20 says more than 1 in 2."""
        faces, chance = len(self.by_face), self.chance
        of = faces if faces and faces % chance.denominator == 0 else chance.denominator
        return Message("whatif.odds.figure", wins=int(chance * of), of=of, percent=self.percent)

    def to_json(self) -> dict[str, object]:
        wins, of = self.chance.as_integer_ratio()
        return {"numerator": wins, "denominator": of, "probability": wins / of}


class _Settled(Exception):
    """The roll is made, and the rest of the entry has no bearing on it."""

    def __init__(self, success: bool) -> None:
        self.success = success


def _count(roll: Roll, succeeds: Callable[[ChosenFaces], bool]) -> Odds | None:
    """Rules look at what the dice come to, so of several dice one way for each value will do."""
    assert roll.sum is not None
    expression = parse(roll.sum.expression)
    dice = fixed_dice(expression)
    if len(dice) > _MOST_DICE:
        return None
    try:
        ways = values(expression).values() if dice[1:] else [CERTAIN]
        won = [way for way, success in explore(succeeds, ways) if success]
    except TooManyWays:
        return None
    faces = range(dice[0][0], dice[0][1] + 1) if len(dice) == 1 else range(0)
    by_face = dict.fromkeys(faces, Fraction(0))
    for way in won if by_face else ():
        by_face[way.faces[0]] += way.chance * len(faces)
    return Odds(sum((way.chance for way in won), Fraction(0)), by_face)


class _Trial(Dice):
    def __init__(self, real: Dice, key: RollKey, bonus: int, chosen: ChosenFaces) -> None:
        super().__init__(recorded=real.recorded, recorded_slots=real.recorded_slots)
        self._key, self._bonus, self._chosen = key, bonus, chosen

    def face(
        self, key: RollKey, ordinal: int, die: Wanted, ahead: tuple[int, ...]
    ) -> tuple[int, Source]:
        if key == self._key:
            return self.unrecorded(key, ordinal, die)
        return super().face(key, ordinal, die, ahead)

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        return self._chosen.draw(die.low, die.high)[1], "seeded"

    def bonus(self, key: RollKey) -> int:
        return self._bonus if key == self._key else 0

    def settled(self, key: RollKey, success: bool | None) -> None:
        if key == self._key:
            raise _Settled(bool(success))


def true_odds(before: State, entry: Entry, roll: Roll, bonus: int = 0) -> Odds | None:
    """The rules themselves judge each way, so armour, parries and natural 20s all count.

    Other dice stay as they fell. One that was never rolled, and would matter, is counted over.
    """
    real = recorded_dice(entry.outcomes)

    def succeeds(chosen: ChosenFaces) -> bool:
        try:
            decide_again(copy_state(before), entry, _Trial(real, roll.key, bonus, chosen))
        except _Settled as settled:
            return settled.success
        except Refusal:
            pass
        return False

    return _count(roll, succeeds)
