"""What the ledger asks of a database, and its part that is the same for any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import islice
from typing import Any, cast

from eventsourcing.persistence import StoredEvent

from edad.ledger.refusal import Refusal
from edad.ledger.store.application import PAGE, STREAM, Ledger, text_of
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.record import Record

# SQL that SQLite and PostgreSQL both read, with `?` for each of its values.
Statement = tuple[str, Sequence[object]]
# Reading this many rows in passing costs about as much as another query.
_NEAR = 12


class Conflict(Exception):
    """Another writer got there first: reload, and decide again."""


class Database(ABC):
    """Events go through `ledger`. SQL is for the disposable data beside them."""

    ledger: Ledger
    # What opens it again. It may hold a password.
    location: str
    # How messages name it. It holds no password.
    label: str
    # What a copy is named after.
    name: str
    # False until the first append, for a campaign that is being made.
    exists: bool
    read_only: bool
    _why_read_only = "store.read-only"

    def __init__(self) -> None:
        # The last record that this process has seen stored. Nothing is written where it is not.
        self.head: Record | None = None
        self._may_cache = False
        # What has to end with it.
        self.closing = ExitStack()

    @property
    def takes_cache(self) -> bool:
        """Whether snapshots and read tables may be written to it."""
        return self.exists and not self.read_only

    def allow_cache(self) -> None:
        """Has them written even by a process that records nothing."""
        self._may_cache = True

    def keep_spare(self) -> None:
        """From now on, saves the campaign if its file is lost. A server's has none to lose."""
        return

    def newest(self) -> Record | None:
        """The last record stored. It refuses unless those seen before are still there."""
        if not self.exists:
            return None
        with self._explained():
            found = self._get(0, None, 1, backward=True)
            if [record.stored for record in found] != [self.head and self.head.stored]:
                self._check_head()
        self.head = found[0] if found else None
        return self.head

    def select(self, after: int, upto: int | None, limit: int, backward: bool) -> list[Record]:
        """Records with `after` < position ≤ `upto`, as they are stored, sound or not."""
        with self._explained():
            return self._get(after, upto, limit, backward) if self.exists else []

    def select_types(self, types: Collection[str], after: int, upto: int) -> list[Record]:
        """Each is checked against the chain, as its neighbours are not at hand afterwards."""
        records: list[Record] = []
        log, topics = self.ledger.notification_log, list(types)
        with self._explained():
            while topics and after < upto and (page := log.select(after + 1, PAGE, upto, topics)):
                found = list(map(self.ledger.mapper.to_domain_event, page))
                records += self._checked(cast(list[Record], found))
                after = page[-1].id if len(page) == PAGE else upto
        return records

    def append(
        self, records: Sequence[Record], syncing: Callable[[], object] = lambda: None
    ) -> None:
        """Stores all of them durably or none, and raises Conflict unless they follow the last.

        It calls `syncing` as it begins to commit, which may still fail.
        """
        if not self.exists:
            self.create(records)
        elif self.read_only:
            raise Refusal(self._why_read_only, file=self.label)
        else:
            self._append(records, syncing)
        self.allow_cache()
        self.head = records[-1]

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Reads disposable data; a failure gives no rows."""
        with suppress(Refusal, Conflict), self._explained():
            return self._rows(sql, values) if self.exists else []
        return []

    def cache(self, statements: Sequence[Statement]) -> bool:
        """Writes disposable data in one transaction, and says whether it could."""
        if self.takes_cache:
            with suppress(Refusal, Conflict), self._explained():
                self._write(statements)
                return True
        return False

    def check_end(self) -> None:
        """Refuses when a damaged index hides the last entries, which no hash would show."""
        return

    def fault(self) -> str | None:
        """The first that the database finds in its own structure. It reads everything."""
        return None

    def close(self) -> None:
        self.closing.close()

    def _get(self, after: int, upto: int | None, limit: int, backward: bool) -> list[Record]:
        found = self.ledger.events.get(STREAM, gt=after, lte=upto, desc=backward, limit=limit)
        return cast(list[Record], list(found))

    def _stored(self, after: int, upto: int) -> Sequence[StoredEvent]:
        return self.ledger.recorder.select_events(STREAM, gt=after, lte=upto)

    def _holds(self, record: Record) -> bool:
        """A record's hash stands for all those before it too."""
        there = self._stored(record.position - 1, record.position)
        return any(text_of(row.state).startswith(record.full_hash) for row in there)

    def _check_head(self) -> None:
        if self.head and not self._holds(self.head):
            raise Refusal("store.moved", file=self.label)

    def _checked(self, records: list[Record]) -> list[Record]:
        hashes = {0: ORIGIN} | {record.position: record.full_hash for record in records}
        for first, last in _runs(sorted({r.position - 1 for r in records} - hashes.keys())):
            for row in self._stored(first - 1, last):
                hashes[row.originator_version] = text_of(row.state)[:64]
        for record in records:
            if link(hashes.get(record.position - 1, ""), record.body) != record.full_hash:
                raise Refusal("store.damaged", position=record.position)
        return records

    def _put_next(self, records: Sequence[Record]) -> None:
        """For a caller that holds the transaction. The table refuses a position that is taken."""
        first = records[0]
        before = self._stored(first.position - 2, first.position - 1)
        chain = text_of(before[0].state)[:64] if before else ORIGIN
        if link(chain, first.body) != first.full_hash:
            raise Conflict
        self._put(records)

    def _put(self, records: Iterable[Record]) -> None:
        """A page at a time, for a caller that holds the transaction."""
        remaining = iter(records)
        while page := list(islice(remaining, PAGE)):
            self.ledger.events.put(cast(Any, page))

    @abstractmethod
    def create(self, records: Iterable[Record]) -> None:
        """Makes the campaign with all these records, however many, or makes nothing."""

    @abstractmethod
    def _append(self, records: Sequence[Record], syncing: Callable[[], object]) -> None: ...

    @abstractmethod
    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def _write(self, statements: Sequence[Statement]) -> None: ...

    @abstractmethod
    def _explained(self) -> AbstractContextManager[None]:
        """Turns the driver's errors into a Conflict or a Refusal."""


def _runs(positions: list[int]) -> Iterator[tuple[int, int]]:
    """The first and the last of each group of positions that lie close together."""
    first = 0
    for index, position in enumerate(positions):
        if index + 1 == len(positions) or positions[index + 1] > position + _NEAR:
            yield positions[first], position
            first = index + 1
