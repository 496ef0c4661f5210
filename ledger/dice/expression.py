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


class _Die(NamedTuple):
    """A die that compounds is made of several draws."""

    ordinals: tuple[int, ...]
    value: int


class Reroll(NamedTuple):
    on: Condition
    once: bool


class Explode(NamedTuple):
    on: Condition
    # Whether an added face goes into the die that exploded, and not beside it.
    compounds: bool


class Keep(NamedTuple):
    # One of kh, kl, dh and dl.
    kind: str
    number: int


class Pool(NamedTuple):
    """Some like dice. The `steps` are taken in order, and what is left is summed or counted."""

    size: int
    low: int
    high: int
    steps: tuple[Reroll | Explode | Keep, ...] = ()
    successes: Condition | None = None

    def roll(self, cup: Cup) -> int:
        dice = [self._drawn(cup) for _ in range(self.size)]
        reroll = None
        for step in self.steps:
            if isinstance(step, Reroll):
                reroll = step
                dice = [self._rerolled(die, reroll, cup) for die in dice]
            elif isinstance(step, Explode):
                dice = self._exploded(dice, step, reroll, cup)
            else:
                dice = _kept(dice, step, cup)
        if self.successes:
            return sum(self.successes.holds(die.value) for die in dice)
        return sum(die.value for die in dice)

    def _drawn(self, cup: Cup) -> _Die:
        ordinal, face = cup.draw(self.low, self.high)
        return _Die((ordinal,), face)

    def _rerolled(self, die: _Die, reroll: Reroll | None, cup: Cup) -> _Die:
        while reroll and reroll.on.holds(die.value):
            _drop([die], cup)
            die = self._drawn(cup)
            if reroll.once:
                break
        return die

    def _exploded(
        self, dice: list[_Die], explode: Explode, reroll: Reroll | None, cup: Cup
    ) -> list[_Die]:
        """A reroll that was written earlier holds for the added dice too."""
        # The list grows as it is read, so an added die can explode too.
        thrown = list(enumerate(dice))
        for origin, die in thrown:
            if explode.on.holds(die.value):
                thrown.append((origin, self._rerolled(self._drawn(cup), reroll, cup)))
        if not explode.compounds:
            return [die for _, die in thrown]
        whole = list(dice)
        for origin, die in thrown[len(dice) :]:
            ordinals, value = whole[origin]
            whole[origin] = _Die(ordinals + die.ordinals, value + die.value)
        return whole


def _kept(dice: list[_Die], keep: Keep, cup: Cup) -> list[_Die]:
    ranked = sorted(dice, key=lambda die: die.value, reverse=keep.kind[1] == "h")
    chosen, rest = ranked[: keep.number], ranked[keep.number :]
    kept, dropped = (chosen, rest) if keep.kind[0] == "k" else (rest, chosen)
    _drop(dropped, cup)
    return kept


def _drop(dice: list[_Die], cup: Cup) -> None:
    for die in dice:
        for ordinal in die.ordinals:
            cup.drop(ordinal)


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
    "max": max,
    "min": min,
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
