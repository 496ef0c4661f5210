"""A campaign's records in order: those stored, then those waiting to be appended.

Whatever is read is checked against the full chain, so damage is refused and never answered from.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain

from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.database import Database
from edad.ledger.store.location import open_database
from edad.ledger.store.record import BODY, Record
from edad.ledger.store.types import versions_of

_FIRST_PAGE = 16
_LARGEST_PAGE = 1000
_MOST_RECENT = 100


# Given how many records are to be read, gives a function to call with how many have been.
Watcher = Callable[[int], AbstractContextManager[Callable[[int], None]]]
# Surrounds a commit. It gives a function, which is called when only the wait for the disk is left.
Overlap = Callable[[], AbstractContextManager[Callable[[], object]]]


def unwatched(total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda done: None)


class Stream:
    """It ends where it was last refreshed, so one command reads one consistent campaign."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.pending: list[Record] = []
        self.watcher: Watcher = unwatched
        self.overlap: Overlap = lambda: nullcontext(lambda: None)
        # The last records, while they are those that this process stored: they are not read back.
        self._recent: list[Record] = []
        self._last_stored: Record | None = None
        self._last_is_checked = False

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
        newest = self.database.newest()
        if newest is None or newest.position <= self.stored:
            return False
        self._last_stored, self._last_is_checked, self._recent = newest, False, []
        return True

    def stage(self, body: str) -> Record:
        if not self.pending and self.stored:
            # Nothing is chained to a damaged record.
            self.at(self.stored)
        self.pending.append(record := Record.following(self.last, body))
        return record

    def commit(self) -> None:
        if self.pending:
            with self.overlap() as syncing:
                self.database.append(self.pending, syncing)
            self._recent = (self._recent + self.pending[-_MOST_RECENT:])[-_MOST_RECENT:]
            self._last_stored, self._last_is_checked, self.pending = self.pending[-1], True, []

    def at(self, position: int) -> Record:
        if position > self.stored:
            return self.pending[position - self.stored - 1]
        if position > self.stored - len(self._recent):
            return self._recent[position - self.stored - 1]
        if self._last_stored and self._last_is_checked and position == self.stored:
            return self._last_stored
        *before, record = self._select(max(0, position - 2), position)
        if Record.following(before[0] if before else None, record.body).stored != record.stored:
            raise Refusal("store.damaged", position=position)
        if position == self.stored:
            self._last_stored, self._last_is_checked = record, True
        return record

    def forward(
        self, after: int = 0, upto: int | None = None, *, checked: bool = True
    ) -> Iterator[Record]:
        """It goes as far as any damage, and then refuses. An audit makes its own checks."""
        return chain.from_iterable(self._pages(after, self.head if upto is None else upto, checked))

    def watched(self, after: int, upto: int) -> Iterator[Record]:
        """As `forward`, for a reader that says nothing until it is done."""

        def pages() -> Iterator[Iterable[Record]]:
            with self.watcher(upto - after) as advance:
                for start in range(after, upto, _LARGEST_PAGE):
                    yield self._page(start, min(upto, start + _LARGEST_PAGE), checked=True)
                    advance(min(upto, start + _LARGEST_PAGE) - after)

        is_long = upto - after > _LARGEST_PAGE
        return chain.from_iterable(pages()) if is_long else self.forward(after, upto)

    def _pages(self, after: int, upto: int, checked: bool) -> Iterator[Iterator[Record]]:
        size = _FIRST_PAGE
        while after < upto:
            end = min(upto, after + size)
            yield self._page(after, end, checked)
            after, size = end, min(size * 4, _LARGEST_PAGE)

    def backward(self, upto: int | None = None, after: int = 0) -> Iterator[Record]:
        upto = self.head if upto is None else upto
        size = _FIRST_PAGE
        while upto > after:
            start = max(after, upto - size)
            yield from reversed(list(self._page(start, upto, checked=True)))
            upto, size = start, min(size * 4, _LARGEST_PAGE)

    def of_kinds(self, kinds: Collection[str], after: int, upto: int) -> list[Record]:
        types = [name for kind in kinds for name in versions_of(kind)]
        end = min(upto, self.stored)
        stored = self.database.select_types(types, after, end) if after < end else []
        return stored + [record for record in self._pending(after, upto) if record.kind in kinds]

    def __reduce__(self) -> tuple[Callable[..., "Stream"], tuple[object, ...]]:
        """Sent to another process, it is opened again there, and may have gone further."""
        assert self.last
        database = self.database
        return _reopened, (database.location, database.read_only, self.head, self.last.stored)

    def _pending(self, after: int, upto: int) -> list[Record]:
        return self.pending[max(0, after - self.stored) : max(0, upto - self.stored)]

    def _page(self, after: int, upto: int, checked: bool) -> Iterator[Record]:
        end, recent = min(upto, self.stored), self.stored - len(self._recent)
        if checked and recent <= after < end:
            yield from self._recent[after - recent : end - recent]
        elif after < end:
            records = self._select(max(0, after - 1), end)
            before = records.pop(0).full_hash if after else ORIGIN
            for record in records:
                stored = record.stored
                if checked and not stored.startswith(before := link(before, stored[BODY:])):
                    raise Refusal("store.damaged", position=record.position)
                yield record
        yield from self._pending(after, upto)

    def _select(self, after: int, upto: int) -> list[Record]:
        records = self.database.select(after, upto, upto - after, backward=False)
        expected = range(after + 1, upto + 1)
        if (found := [record.position for record in records]) != list(expected):
            gap = next(p for p, q in zip(expected, [*found, None], strict=False) if p != q)
            raise Refusal("store.damaged", position=gap)
        return records


def _reopened(location: str, read_only: bool, position: int, stored: str) -> Stream:
    stream = Stream(open_database(location, read_only=read_only))
    stream.refresh()
    # Another file may have taken its name, or a script's entries may not be stored yet.
    if position > stream.head or stream.at(position).stored != stored:
        raise Refusal("store.moved", file=stream.database.label)
    return stream
