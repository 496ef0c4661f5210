from dataclasses import dataclass, field

from edad.ledger.core.names import CharacterId


@dataclass(slots=True)
class Factor:
    name: str
    value: str
    score: int = 0


@dataclass(slots=True)
class Grudge:
    factor: str
    value: str
    times: int


@dataclass(slots=True)
class Temper:
    """Factors are keyed by their normalised name."""

    factors: dict[str, Factor] = field(default_factory=dict)
    grudges: list[Grudge] = field(default_factory=list)
    shifts: dict[CharacterId, int] = field(default_factory=dict)
