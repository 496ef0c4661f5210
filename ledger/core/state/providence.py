from dataclasses import dataclass, field


@dataclass(slots=True)
class Cult:
    exclusive: bool = False
    prices: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Pool:
    known: int = 0
    hidden: int = 0

    @property
    def total(self) -> int:
        return self.known + self.hidden
