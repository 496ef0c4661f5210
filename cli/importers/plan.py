"""What a file would add to a campaign."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from edad.ledger.messages import Message
from edad.ledger.model import Command, Event


@dataclass
class Plan:
    """`lines` and `data` say more of what is new, on the screen and in JSON."""

    command: Command
    imported: int
    skipped: int
    lines: list[object] = field(default_factory=list)
    data: dict[str, object] = field(default_factory=dict)
    warnings: list[Message] = field(default_factory=list)
    attached: Callable[[], Iterable[tuple[str, Event]]] = tuple
