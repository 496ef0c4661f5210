"""Every way in which some dice can fall, with its exact chance."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeVar

from edad.ledger.core.numbers import Amount
from edad.ledger.dice.expression import Node, Operation, Pool, evaluate
from edad.ledger.refusal import Refusal

T = TypeVar("T")
_MOST_TRIALS = 12_000
_MOST_PAIRS = 50_000


class TooManyWays(Exception):
    """As with a die that explodes."""


class Way(NamedTuple):
    faces: tuple[int, ...]
    chance: Fraction


class _Undrawn(Exception):
    """The trial needs one more die, with these faces."""

    def __init__(self, faces: range) -> None:
        self.faces = faces


class ChosenFaces:
    """Stands in for the dice: gives these faces in order, then raises `_Undrawn`."""

    def __init__(self, faces: tuple[int, ...] = ()) -> None:
        self._faces = enumerate(faces)

    def draw(self, low: int, high: int) -> tuple[int, int]:
        if (drawn := next(self._faces, None)) is None:
            raise _Undrawn(range(low, high + 1))
        return drawn

    def drop(self, ordinal: int) -> None:
        pass


CERTAIN = Way((), Fraction(1))


def explore(trial: Callable[[ChosenFaces], T], ways: Iterable[Way]) -> Iterator[tuple[Way, T]]:
    """Runs a trial on each way, and branches over the faces of any further die that it draws."""
    waiting = list(ways)
    for way in waiting:
        try:
            yield way, trial(ChosenFaces(way.faces))
        except _Undrawn as more:
            if len(waiting) + len(more.faces) > _MOST_TRIALS:
                raise TooManyWays from None
            each = way.chance / len(more.faces)
            waiting += [Way((*way.faces, face), each) for face in more.faces]


def values(node: Node) -> dict[Amount, Way]:
    """Each value of an expression, with its whole chance and one set of faces that gives it."""
    if isinstance(node, Operation):
        return _combined(node.sign, values(node.left), values(node.right))
    if isinstance(node, Pool) and node.size > 1 and not node.steps:
        one = values(node._replace(size=1))
        return reduce(lambda total, die: _combined("+", total, die), [one] * node.size)
    return _gathered(explore(lambda chosen: evaluate(node, chosen), [CERTAIN]))


def _combined(sign: str, left: dict[Amount, Way], right: dict[Amount, Way]) -> dict[Amount, Way]:
    if len(left) * len(right) > _MOST_PAIRS or len(left) > _MOST_TRIALS:
        raise TooManyWays
    try:
        return _gathered(
            (
                Way(x.faces + y.faces, x.chance * y.chance),
                evaluate(Operation(sign, a, b), ChosenFaces()),
            )
            for a, x in left.items()
            for b, y in right.items()
        )
    except Refusal:
        # Some faces would divide by zero, and so give no result to count.
        raise TooManyWays from None


def _gathered(found: Iterable[tuple[Way, Amount]]) -> dict[Amount, Way]:
    ways: dict[Amount, Way] = {}
    for way, value in found:
        known = ways.get(value)
        ways[value] = Way(known.faces, known.chance + way.chance) if known else way
    return ways
