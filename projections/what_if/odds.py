"""The exact odds of a roll, found by trying every way in which its dice can fall."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from edad.ledger.dice.events import Roll
from edad.ledger.dice.expression import evaluate
from edad.ledger.dice.faces import Dice, RollKey, Source, Wanted
from edad.ledger.dice.notation import parse
from edad.ledger.dice.rolling import passes, total_of
from edad.ledger.entries.deciding import decide_again, recorded_dice
from edad.ledger.entries.history import Entry
from edad.ledger.messages import Message
from edad.ledger.numbers import exact
from edad.ledger.refusal import Refusal
from edad.ledger.state import State
from edad.ledger.store.snapshots import copy_state

_MOST_TRIALS = 12_000


@dataclass(frozen=True)
class Odds:
    """`by_face` gives the chance of success for each face of the roll's first die."""

    by_face: dict[int, Fraction]

    @property
    def chance(self) -> Fraction:
        return sum(self.by_face.values(), Fraction(0)) / len(self.by_face)

    @property
    def percent(self) -> Message:
        return Message("whatif.odds.percent", percent=exact(round(100 * self.chance, 2)))

    @property
    def figure(self) -> Message:
        """Out of the die's faces where that is whole: 10 in 20 says more than 1 in 2."""
        faces, chance = len(self.by_face), self.chance
        of = faces if faces % chance.denominator == 0 else chance.denominator
        return Message("whatif.odds.figure", wins=int(chance * of), of=of, percent=self.percent)

    def to_json(self) -> dict[str, object]:
        wins, of = self.chance.as_integer_ratio()
        return {"numerator": wins, "denominator": of, "probability": wins / of}


class _Undrawn(Exception):
    """The trial needs one more die, with these faces."""

    def __init__(self, faces: range) -> None:
        self.faces = faces


class _Settled(Exception):
    """The roll is made, and the rest of the entry has no bearing on it."""

    def __init__(self, success: bool) -> None:
        self.success = success


class _Fall:
    """One way for the dice to fall, as far as it has been chosen."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces: Iterator[tuple[int, int]] = enumerate(faces)

    def draw(self, low: int, high: int) -> tuple[int, int]:
        if (drawn := next(self._faces, None)) is None:
            raise _Undrawn(range(low, high + 1))
        return drawn

    def drop(self, ordinal: int) -> None:
        pass


def _count(succeeds: Callable[[_Fall], bool]) -> Odds | None:
    """None when there are too many ways, as with a die that explodes."""
    by_face: dict[int, Fraction] = {}
    # Each with its chance, given its first face.
    waiting: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    for faces, chance in waiting:
        try:
            won = succeeds(_Fall(faces))
        except _Undrawn as more:
            if len(waiting) + len(more.faces) > _MOST_TRIALS:
                return None
            each = chance / len(more.faces) if faces else chance
            waiting += [((*faces, face), each) for face in more.faces]
        else:
            first = faces[0] if faces else 0
            by_face[first] = by_face.get(first, Fraction(0)) + chance * won
    return Odds(dict(sorted(by_face.items())))


class _Trial(Dice):
    def __init__(self, real: Dice, key: RollKey, bonus: int, fall: _Fall) -> None:
        super().__init__(recorded=real.recorded, recorded_slots=real.recorded_slots)
        self._key, self._bonus, self._fall = key, bonus, fall

    def face(
        self, key: RollKey, ordinal: int, die: Wanted, ahead: tuple[int, ...]
    ) -> tuple[int, Source]:
        if key == self._key:
            return self.unrecorded(key, ordinal, die)
        return super().face(key, ordinal, die, ahead)

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        return self._fall.draw(die.low, die.high)[1], "seeded"

    def bonus(self, key: RollKey) -> int:
        return self._bonus if key == self._key else 0

    def settled(self, key: RollKey, success: bool | None) -> None:
        if key == self._key:
            raise _Settled(bool(success))


def true_odds(before: State, entry: Entry, key: RollKey, bonus: int = 0) -> Odds | None:
    """The rules themselves judge each fall, so armour, parries and natural 20s all count.

    Other dice stay as they fell. One that was never rolled, and would matter, is counted over.
    """
    real = recorded_dice(entry.outcomes)

    def succeeds(fall: _Fall) -> bool:
        try:
            decide_again(copy_state(before), entry, _Trial(real, key, bonus, fall))
        except _Settled as settled:
            return settled.success
        except Refusal:
            pass
        return False

    return _count(succeeds)


def apparent_odds(roll: Roll, bonus: int = 0) -> Odds | None:
    """From the terms and checks that a player saw, and so telling them nothing new."""
    assert roll.sum is not None
    seen, expression = roll.sum, parse(roll.sum.expression)

    def succeeds(fall: _Fall) -> bool:
        total = evaluate(expression, fall) * seen.times + total_of(seen.terms)
        return all(
            passes(total + (-bonus if check.rule == "<=" else bonus), check.rule, check.value)
            for check in roll.checks
        )

    return _count(succeeds)
