"""What a file would add to a campaign."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from edad.ledger.core.audience import Audience
from edad.ledger.core.command import Command
from edad.ledger.core.event import Event
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

_MOST_ROWS = 50_000
MOST_LISTED = 30


class Change(NamedTuple):
    """A cell that is shown with its sign."""

    amount: int


class Listing(NamedTuple):
    rows: Sequence[Sequence[object]]
    header: Sequence[object] = ()

    @classmethod
    def cut(cls, rows: Sequence[Sequence[object]], header: Sequence[object] = ()) -> "Listing":
        """With its first rows only."""
        return cls([*rows[:MOST_LISTED], ("…",)] if rows[MOST_LISTED:] else rows, header)


@dataclass
class Plan:
    """`lines` and `data` say more of what is new, on the screen and in JSON."""

    command: Command
    imported: int
    skipped: int
    lines: Sequence[Message | Listing] = ()
    data: dict[str, object] = field(default_factory=dict)
    warnings: list[Message] = field(default_factory=list)
    attached: Callable[[], Iterable[tuple[Audience, Event]]] = tuple


def check_size(rows: int, label: str) -> None:
    """For the imports whose command holds every row."""
    if rows > _MOST_ROWS:
        raise Refusal("import.too-many-rows", file=label, most=_MOST_ROWS)
