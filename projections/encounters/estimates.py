"""A figure measured over many fights, with its margin of error at 95 %."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

_Z = 1.96


@dataclass(frozen=True)
class Estimate:
    """One fight gives a mean no margin."""

    value: float
    margin: float | None

    def to_json(self, key: str) -> dict[str, object]:
        return {key: self.value, f"{key}_margin": self.margin}


def chance(outcomes: Counter[int]) -> Estimate:
    """The wider side of Wilson's interval, so that what never happened still has a margin."""
    runs = outcomes.total()
    share, pull = outcomes[1] / runs, _Z**2 / runs
    centre = (share + pull / 2) / (1 + pull)
    half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, half + abs(centre - share))


def mean(values: Counter[int]) -> Estimate:
    runs = values.total()
    total, squares = (sum(value**n * times for value, times in values.items()) for n in (1, 2))
    spread = runs * squares - total**2
    return Estimate(total / runs, _Z * sqrt(spread / (runs - 1)) / runs if runs > 1 else None)
