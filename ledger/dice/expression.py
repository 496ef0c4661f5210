"""A parsed dice expression, which is handed its faces."""

import operator
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple, Protocol

from edad.ledger.core.numbers import Amount, exact
from edad.ledger.refusal import Refusal

MOST_DICE = 1000
_LARGEST_TOTAL = 10**15
_COMPARE = {
    "=": operator.eq,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}


class Cup(Protocol):
    def draw(self, low: int, high: int) -> tuple[int, int]:
        """The next die's ordinal and face."""

    def drop(self, ordinal: int) -> None:
        """That die does not count."""


class Condition(NamedTuple):
    sign: str
    value: int

    def holds(self, face: int) -> bool:
        return bool(_COMPARE[self.sign](face, self.value))


class Pool(NamedTuple):
    """Some like dice. They are rerolled, then explode, then are kept, then are counted."""

    size: int
    low: int
    high: int
    reroll: Condition | None = None
    reroll_once: bool = False
    explode: Condition | None = None
    # One of kh, kl, dh and dl, and how many.
    keep: tuple[str, int] | None = None
    successes: Condition | None = None

    def roll(self, cup: Cup) -> int:
        dice = [cup.draw(self.low, self.high) for _ in range(self.size)]
        dice = [self._rerolled(die, cup) for die in dice]
        if self.explode:
            # The list grows as it is read, so an added die can explode too.
            for _, face in dice:
                if self.explode.holds(face):
                    dice.append(self._rerolled(cup.draw(self.low, self.high), cup))
        if self.keep:
            kind, count = self.keep
            dice.sort(key=lambda die: die[1], reverse=kind[1] == "h")
            chosen, rest = dice[:count], dice[count:]
            dice, dropped = (chosen, rest) if kind[0] == "k" else (rest, chosen)
            for ordinal, _ in dropped:
                cup.drop(ordinal)
        if self.successes:
            return sum(self.successes.holds(face) for _, face in dice)
        return sum(face for _, face in dice)

    def _rerolled(self, die: tuple[int, int], cup: Cup) -> tuple[int, int]:
        while self.reroll and self.reroll.holds(die[1]):
            cup.drop(die[0])
            die = cup.draw(self.low, self.high)
            if self.reroll_once:
                break
        return die


class Operation(NamedTuple):
    sign: str
    left: "Node"
    right: "Node"


Node = int | Decimal | Pool | Operation


def _divide(left: Amount, right: Amount) -> int:
    if right == 0:
        raise Refusal("dice.by-zero")
    (a, b), (c, d) = left.as_integer_ratio(), right.as_integer_ratio()
    return (a * d) // (b * c)


_OPERATIONS: dict[str, Callable[[Amount, Amount], Amount]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}


def evaluate(node: Node, cup: Cup) -> Amount:
    if isinstance(node, Pool):
        return node.roll(cup)
    if not isinstance(node, Operation):
        return exact(node)
    value = _OPERATIONS[node.sign](evaluate(node.left, cup), evaluate(node.right, cup))
    if not -_LARGEST_TOTAL <= value <= _LARGEST_TOTAL:
        raise Refusal("dice.huge-total", most=_LARGEST_TOTAL)
    return exact(value)


def pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Operation):
        yield from pools(node.left)
        yield from pools(node.right)


def fixed_dice(node: Node) -> list[tuple[int, int]]:
    """The lowest and highest face of each die that is sure to be rolled."""
    return [(pool.low, pool.high) for pool in pools(node) for _ in range(pool.size)]
