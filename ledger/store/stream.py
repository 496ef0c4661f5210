"""A campaign's records in order: those stored, then those waiting to be appended."""

from collections.abc import Collection, Iterator

from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Database
from edad.ledger.store.record import Record

_FIRST_PAGE = 16
_LARGEST_PAGE = 1000


class Stream:
    """It ends where it was last refreshed, so one command reads one consistent campaign."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.pending: list[Record] = []
        self._last_stored: Record | None = None

    @property
    def last(self) -> Record | None:
        return self.pending[-1] if self.pending else self._last_stored

    @property
    def stored(self) -> int:
        return self._last_stored.position if self._last_stored else 0

    @property
    def head(self) -> int:
        return self.stored + len(self.pending)

    def refresh(self) -> bool:
        """Catches up with other writers, and says whether there was anything new."""
        newer = self.database.select(self.stored, None, 1, backward=True)
        if newer:
            self._last_stored = newer[0]
        return bool(newer)

    def stage(self, body: str) -> Record:
        self.pending.append(record := Record.following(self.last, body))
        return record

    def commit(self) -> None:
        if self.pending:
            self.database.append(self.pending)
            self._last_stored = self.pending[-1]
            self.pending = []

    def at(self, position: int) -> Record:
        if position > self.stored:
            return self.pending[position - self.stored - 1]
        if self._last_stored and position == self.stored:
            return self._last_stored
        return self._page(position - 1, position)[0]

    def forward(self, after: int = 0, upto: int | None = None) -> Iterator[Record]:
        upto = self.head if upto is None else upto
        size = _FIRST_PAGE
        while after < upto:
            end = min(upto, after + size)
            yield from self._page(after, end)
            after, size = end, min(size * 4, _LARGEST_PAGE)

    def backward(self, upto: int | None = None, after: int = 0) -> Iterator[Record]:
        upto = self.head if upto is None else upto
        size = _FIRST_PAGE
        while upto > after:
            start = max(after, upto - size)
            yield from reversed(self._page(start, upto))
            upto, size = start, min(size * 4, _LARGEST_PAGE)

    def of_types(self, types: Collection[str], after: int, upto: int) -> list[Record]:
        end = min(upto, self.stored)
        stored = self.database.select_types(types, after, end) if after < end else []
        return stored + [record for record in self._pending(after, upto) if record.type in types]

    def _pending(self, after: int, upto: int) -> list[Record]:
        return self.pending[max(0, after - self.stored) : max(0, upto - self.stored)]

    def _page(self, after: int, upto: int) -> list[Record]:
        end = min(upto, self.stored)
        stored = (
            self.database.select(after, end, end - after, backward=False) if after < end else []
        )
        if len(stored) < end - after:
            present = {record.position for record in stored}
            gap = next(p for p in range(after + 1, end + 1) if p not in present)
            raise Refusal("store.damaged", position=gap)
        return stored + self._pending(after, upto)
