"""Holds the faces of one kind of die against those of a fair one."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from edad.ledger.dice.rolling import die_name

Luck = Literal["too-few", "ordinary", "low", "high"]
Fairness = Literal["too-few", "fair", "doubtful", "uneven"]
# Pearson's test is sound when each class expects this many.
_EXPECTED_IN_EACH = 5
_MOST_CLASSES = 20
_CLASSES_OF_A_LARGE_DIE = 10
# With fewer, a mean is too far from the bell curve.
_FEWEST_FOR_LUCK = 10
_NOTABLE_LUCK = 0.05
# Strict, since a table judges many dice, and one in twenty would look odd by chance.
_DOUBTFUL, _UNEVEN = 0.01, 0.001


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of this much or more. With whole degrees of freedom it is a finite sum."""
    half = value / 2
    if half <= 0:
        return 1.0
    powers = (step + freedom % 2 / 2 for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, sum(terms) + (math.erfc(math.sqrt(half)) if freedom % 2 else 0))


@dataclass
class Sample:
    low: int
    high: int
    faces: Counter[int] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return die_name(self.low, self.high)

    @property
    def sides(self) -> int:
        return self.high - self.low + 1

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(face * times for face, times in self.faces.items()) / self.count

    @property
    def expected(self) -> float:
        return (self.low + self.high) / 2

    def classes(self) -> list[tuple[range, int]]:
        """How often each face came up or, for a large die, each tenth of its faces."""
        count = self.sides if self.sides <= _MOST_CLASSES else _CLASSES_OF_A_LARGE_DIE
        edges = [self.low + self.sides * step // count for step in range(count + 1)]
        spans = [range(*pair) for pair in pairwise(edges)]
        return [(s, sum(n for face, n in self.faces.items() if face in s)) for s in spans]

    def luck(self) -> tuple[Luck, float | None]:
        """With the chance that fair dice stray this far from their mean on the same side."""
        if self.count < _FEWEST_FOR_LUCK or self.sides == 1:
            return "too-few", None
        excess = (self.mean - self.expected) * self.count
        spread = math.sqrt(self.count * (self.sides**2 - 1) / 12)
        # Totals are whole, so the curve is cut half a point short.
        chance = math.erfc((abs(excess) - 0.5) / spread / math.sqrt(2)) / 2
        return "ordinary" if chance >= _NOTABLE_LUCK else "high" if excess > 0 else "low", chance

    @property
    def needed(self) -> int:
        """How many dice a test of fairness needs."""
        narrowest = min(len(span) for span, _ in self.classes())
        return math.ceil(_EXPECTED_IN_EACH * self.sides / narrowest)

    def fairness(self) -> tuple[Fairness, float | None]:
        """With the chance that a fair die looks at least this uneven."""
        if self.count < self.needed or self.sides == 1:
            return "too-few", None
        pairs = [(seen, self.count * len(span) / self.sides) for span, seen in self.classes()]
        chance = chi_square_tail(
            sum((seen - due) ** 2 / due for seen, due in pairs), len(pairs) - 1
        )
        return (
            "fair" if chance >= _DOUBTFUL else "doubtful" if chance >= _UNEVEN else "uneven",
            chance,
        )

    def to_json(self) -> dict[str, object]:
        (luck, luck_chance), (fairness, fair_chance) = self.luck(), self.fairness()
        return {
            "count": self.count,
            "faces": {face: self.faces[face] for face in sorted(self.faces)},
            "mean": round(self.mean, 4),
            "expected": self.expected,
            "luck": {"verdict": luck, "chance": luck_chance},
            "fairness": {"verdict": fairness, "chance": fair_chance, "needed": self.needed},
        }
