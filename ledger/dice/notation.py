"""Reads dice notation: what means one thing in every tool, and nothing else."""

import re
from decimal import Decimal
from functools import lru_cache
from random import Random

from edad.ledger.dice.expression import (
    MOST_DICE,
    Condition,
    Explode,
    Keep,
    Node,
    Operation,
    Pool,
    Reroll,
    evaluate,
    pools,
)
from edad.ledger.refusal import Refusal

MOST_SIDES = 1_000_000
LONGEST = 500
DEEPEST = 20
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})
_LABEL = r"(?:\s*\[[^\[\]]*\])*\s*"
_DICE = r"(?:([0-9]+)\s*)?d\s*([0-9]+|%|f)"
_RANGE = r"(?:([0-9]+)\s*)?r\s*([0-9]+)(?:(\s*-\s*)([0-9]+)(?![0-9]|\s*[dr{marks}]))?"
_CONDITION = r"\s*(>=|<=|=|>|<)?\s*(-?[0-9]+)"
_EXPLOSION = r"(!!?)(?:\s*(>=|<=|=|>|<)?\s*([0-9]+))?"


@lru_cache(maxsize=256)
def parse(text: str) -> Node:
    if len(text) > LONGEST:
        raise Refusal("dice.too-long", most=LONGEST)
    parser = _Parser(text)
    node = parser.sum(depth=0)
    if parser.rest:
        raise parser.unreadable()
    if sum(pool.size for pool in pools(node)) > MOST_DICE:
        raise Refusal("dice.too-many", most=MOST_DICE)
    return node


class _RehearsalCup:
    """Gives the same faces each time, so that a check has one answer."""

    def __init__(self) -> None:
        self._random, self._drawn = Random(0), 0

    def draw(self, low: int, high: int) -> tuple[int, int]:
        if self._drawn == MOST_DICE:
            raise Refusal("dice.too-many", most=MOST_DICE)
        self._drawn += 1
        return self._drawn - 1, self._random.randint(low, high)

    def drop(self, ordinal: int) -> None:
        pass


def check_dice(expression: str) -> str:
    """Refuses what reads well but cannot be rolled, such as `1d6/0`, which would block a fight."""
    evaluate(parse(expression), _RehearsalCup())
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text.translate(_SIGNS).strip()
        self.at = 0
        # Within max(…) and min(…) a comma parts the terms, so it is no decimal mark.
        self.listing = False

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(rf"\s*(?:{pattern})", re.IGNORECASE).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def unreadable(self) -> Refusal:
        key = "dice.unreadable" if self.rest else "dice.unfinished"
        return Refusal(key, text=self.text, rest=self.rest)

    def ambiguous(self, found: re.Match[str], *plain: str) -> Refusal:
        """Offers the whole expression again, with each plain spelling of what was found."""
        offers = [self.text[: found.start()] + p + self.text[found.end() :] for p in plain]
        return Refusal("dice.ambiguous", text=self.text, part=found[0].strip(), offers=offers)

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while self.rest and (sign := self.take("([+-])")):
            node = Operation(sign[1], node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.signed(depth)
        while self.rest and (sign := self.take("([*/])")):
            node = Operation(sign[1], node, self.signed(depth))
        return node

    def signed(self, depth: int) -> Node:
        negative = False
        while sign := self.take("([+-])"):
            negative ^= sign[1] == "-"
        node = self.atom(depth)
        if self.rest.startswith("["):
            self.take(_LABEL)
        return Operation("-", 0, node) if negative else node

    def atom(self, depth: int) -> Node:
        if found := self.take(_DICE):
            sides = found[2].lower()
            low, high = (-1, 1) if sides == "f" else (1, 100 if sides == "%" else int(sides))
            return self.modified(self.pool(found[1], low, high))
        marks = "." if self.listing else ".,"
        if found := self.take(_RANGE.format(marks=marks)):
            return self.range(found)
        if found := self.take(rf"[0-9]{{1,15}}([{marks}][0-9]{{1,6}})?(?![0-9])"):
            return Decimal(found[0].strip().replace(",", "."))
        if not (found := self.take(r"(max|min)?\s*\(")):
            raise self.unreadable()
        if depth == DEEPEST:
            raise Refusal("dice.too-deep", most=DEEPEST)
        node = self.extreme(found[1].lower(), depth + 1) if found[1] else self.sum(depth + 1)
        if not self.take(r"\)"):
            raise self.unreadable()
        return node

    def extreme(self, name: str, depth: int) -> Node:
        outer, self.listing = self.listing, True
        node, terms = self.sum(depth), 1
        while self.take("[,;]"):
            node, terms = Operation(name, node, self.sum(depth)), terms + 1
        if terms == 1 and self.rest.startswith(")"):
            raise Refusal("dice.nothing-to-compare", name=name)
        self.listing = outer
        return node

    def range(self, found: re.Match[str]) -> Node:
        first = int(found[2])
        if found[4] is None:
            return self.pool(found[1], 1, first)
        if int(found[4]) >= first:
            return self.pool(found[1], first, int(found[4]))
        if found[3] == "-":
            raise Refusal("dice.reversed-range", low=first, high=int(found[4]))
        # "1R85 - 5" can only be a subtraction.
        self.at = found.start(3)
        return self.pool(found[1], 1, first)

    def pool(self, count: str | None, low: int, high: int) -> Pool:
        size = int(count or 1)
        if size > MOST_DICE:
            raise Refusal("dice.too-many", most=MOST_DICE)
        if size < 1 or high < low:
            raise Refusal("dice.impossible", text=self.text)
        if high > MOST_SIDES:
            raise Refusal("dice.too-many-sides", most=MOST_SIDES)
        return Pool(size, low, high)

    def modified(self, pool: Pool) -> Pool:
        while self.rest[:1] not in ("", "+", "-", "*", "/", ")", "["):
            if step := self.step(pool):
                pool = pool._replace(steps=(*pool.steps, step))
            elif not pool.successes and (found := self.take(f"cs{_CONDITION}")):
                pool = pool._replace(successes=Condition(found[1] or "=", int(found[2])))
            else:
                self.refuse_dialects()
                break
        return pool

    def step(self, pool: Pool) -> Reroll | Explode | Keep | None:
        """Each kind is taken once at most."""
        taken = set(map(type, pool.steps))
        if Keep not in taken and (found := self.take(r"([kd][hl])\s*([0-9]*)")):
            return Keep(found[1].lower(), int(found[2] or 1))
        if Reroll not in taken and (found := self.take(f"(ro|rr){_CONDITION}")):
            once = found[1].lower() == "ro"
            return Reroll(self.condition(found, found[1], pool, endless=not once), once)
        if Explode not in taken and (found := self.take(_EXPLOSION)):
            return Explode(self.condition(found, found[1], pool, endless=True), found[1] == "!!")
        return None

    def condition(self, found: re.Match[str], name: str, pool: Pool, *, endless: bool) -> Condition:
        sign, value = found[2] or "=", int(found[3] or pool.high)
        if sign in "<>":
            strict = value - 1 if sign == "<" else value + 1
            raise self.ambiguous(found, f"{name}{sign}={value}", f"{name}{sign}={strict}")
        condition = Condition(sign, value)
        if endless and condition.holds(pool.low) and condition.holds(pool.high):
            raise Refusal("dice.endless", text=self.text)
        return condition

    def refuse_dialects(self) -> None:
        if found := self.take(r"k([0-9]+)"):
            raise self.ambiguous(found, f"kh{found[1]}")
        if found := self.take(r"(?:d|pl)([0-9]+)"):
            raise self.ambiguous(found, f"dl{found[1]}")
        if found := self.take(r"r([0-9]+)"):
            raise self.ambiguous(found, f"ro{found[1]}", f"rr{found[1]}")
        if found := self.take(r"x([0-9]+)"):
            raise self.ambiguous(found, f"*{found[1]}", f"!={found[1]}")
        if found := self.take(r"x>([0-9]+)"):
            raise self.ambiguous(found, f"!>={int(found[1]) + 1}")
        if found := self.take(r"x(?![a-z])|e[0-9]+"):
            raise self.ambiguous(found, "!")
        if found := self.take(r"([<>])=?\s*([0-9]+)"):
            raise self.ambiguous(found, f"cs{found[1]}={found[2]}")
