"""What was recorded since the pages last heard, read once for all of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import Audience, sees
from edad.ledger.core.frozen import kind_of
from edad.ledger.entries.events import EntryRecorded, ReasonGiven, RulingMade
from edad.ledger.reading import Reader
from edad.ledger.store.record import Record

T = TypeVar("T")
# With more new records than this, a page is drawn afresh.
_MOST_FOLLOWED = 400
_ON_ITS_OWN_ENTRY = {kind_of(kind) for kind in (EntryRecorded, ReasonGiven, RulingMade)}


class Shared:
    """What is drawn once for all the viewers who see the same."""

    def __init__(self) -> None:
        self._drawn: list[tuple[object, Any]] = []

    def once(self, seen: object, draw: Callable[[], T]) -> T:
        """`seen` must hold all that `draw` reads, or one viewer would get what is another's."""
        for other, drawn in self._drawn:
            if other == seen:
                found: T = drawn
                return found
        self._drawn.append((seen, made := draw()))
        return made


@dataclass
class News:
    """The records after one position and up to another, unless they are too many."""

    after: int
    upto: int
    records: list[Record] | None
    shared: Shared = field(default_factory=Shared)

    @classmethod
    def since(cls, campaign: Campaign, after: int) -> "News":
        reader = Reader(campaign)
        few = after and reader.position - after <= _MOST_FOLLOWED
        return cls(after, reader.position, list(reader.records(after)) if few else None)

    @property
    def changes_state(self) -> bool:
        return self.records is None or any(record.changes_state for record in self.records)

    def seen_by(self, viewer: Audience, after: int) -> list[Record] | None:
        """None when it is not enough to add them to a page that stands at that position."""
        if self.records is None or after != self.after:
            return None
        seen = [record for record in self.records if sees(viewer, record.audience)]
        return None if any(map(_bears_on_the_past, seen)) else seen


def _bears_on_the_past(record: Record) -> bool:
    if record.kind in _ON_ITS_OWN_ENTRY:
        return False
    return record.kind.startswith(("entry.", "character.renamed"))
