from dataclasses import field

from edad.ledger.core.state.plain import plain_data


@plain_data
class Cult:
    exclusive: bool = False
    prices: dict[str, int] = field(default_factory=dict)


@plain_data
class Pool:
    known: int = 0
    hidden: int = 0

    @property
    def total(self) -> int:
        return self.known + self.hidden
