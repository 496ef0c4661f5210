from dataclasses import field

from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.plain import plain_data


@plain_data
class Factor:
    name: str
    value: str
    score: int = 0


@plain_data
class Grudge:
    factor: str
    value: str
    times: int


@plain_data
class Temper:
    """Factors are keyed by their normalised name."""

    factors: dict[str, Factor] = field(default_factory=dict)
    grudges: list[Grudge] = field(default_factory=list)
    shifts: dict[CharacterId, int] = field(default_factory=dict)
