"""What the ledger asks of a database, and its part that is the same for any of them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import islice
from typing import Any, cast

from eventsourcing.persistence import (
    AggregateRecorder,
    EventStore,
    JSONTranscoder,
    Mapper,
    StoredEvent,
)

from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.record import Record

STREAM = "campaign"
# SQL that SQLite and PostgreSQL both read, with `?` for each of its values.
Statement = tuple[str, Sequence[object]]
_PAGE = 2000
_NO_END = 2**62


class Conflict(Exception):
    """Another writer got there first: reload, and decide again."""


class RecordMapper(Mapper[str]):
    """Stands in for the stock mapper, which imports whatever module a row names."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        record: Record = domain_event
        return StoredEvent(STREAM, record.position, record.type, record.stored.encode())

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return read_row(stored_event.originator_version, stored_event.state)


def read_row(position: object, state: object) -> Record:
    if not isinstance(position, int):
        raise Refusal("store.damaged", position="?")
    return Record(position, _text(state))


def _text(state: object) -> str:
    # Damaged bytes then fail the chain or the envelope, with the position to tell.
    return state.decode(errors="replace") if isinstance(state, bytes) else str(state)


class Database(ABC):
    """It uses eventsourcing's event store without its `Application`, which takes its settings
    from the environment: a stray variable there could swap the store."""

    # How messages name it. It holds no password.
    label: str
    # What a copy is named after.
    name: str
    # False until the first append, for a campaign that is being made.
    exists: bool
    read_only: bool
    _why_read_only = "store.read-only"

    def __init__(self, recorder: AggregateRecorder) -> None:
        self._events = EventStore[str](RecordMapper(JSONTranscoder()), recorder)
        # What has to end with it.
        self.closing = ExitStack()

    def select(self, after: int, upto: int | None, limit: int, backward: bool) -> list[Record]:
        """Records with `after` < position ≤ `upto`, as they are stored, sound or not."""
        if not self.exists:
            return []
        # The recorder's own reading would take twice as long, and a fold is mostly this.
        with self._explained():
            rows = self._rows(
                "SELECT originator_version, state FROM stored_events WHERE originator_id = ?"
                " AND originator_version > ? AND originator_version <= ?"
                f" ORDER BY originator_version{' DESC' if backward else ''} LIMIT ?",
                (STREAM, after, _NO_END if upto is None else upto, limit),
            )
        return [
            Record(position, state.decode())
            if type(position) is int and type(state) is bytes and state.isascii()
            else read_row(position, state)
            for position, state in rows
        ]

    def select_bytes(self, after: int, upto: int) -> list[tuple[Any, ...]]:
        """As `select`, with each row's topic and bytes, which damage may have made anything."""
        with self._explained():
            return self._rows(
                "SELECT topic, state FROM stored_events WHERE originator_id = ?"
                " AND originator_version > ? AND originator_version <= ?"
                " ORDER BY originator_version",
                (STREAM, after, upto),
            )

    def select_types(self, types: Collection[str], after: int, upto: int) -> list[Record]:
        """Each is checked against the chain, as its neighbours are not at hand afterwards."""
        if not self.exists:
            return []
        with self._explained():
            rows = self._rows(
                "SELECT originator_version, state, (SELECT substr(state, 1, 64) FROM stored_events"
                "  WHERE originator_id = e.originator_id"
                "  AND originator_version = e.originator_version - 1)"
                " FROM stored_events e WHERE originator_id = ?"
                " AND originator_version > ? AND originator_version <= ?"
                f" AND topic IN ({', '.join('?' * len(types))}) ORDER BY originator_version",
                (STREAM, after, upto, *types),
            )
        records = [read_row(position, state) for position, state, _ in rows]
        for record, (_, _, before) in zip(records, rows, strict=True):
            if link(_text(before) if before else ORIGIN, record.body) != record.full_hash:
                raise Refusal("store.damaged", position=record.position)
        return records

    def append(self, records: Sequence[Record]) -> None:
        """Stores all of them durably or none, and raises Conflict if a position is taken."""
        if not self.exists:
            self.create(records)
        elif self.read_only:
            raise Refusal(self._why_read_only, file=self.label)
        else:
            self._append(records)

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Reads disposable data; a failure gives no rows."""
        with suppress(Refusal, Conflict), self._explained():
            return self._rows(sql, values) if self.exists else []
        return []

    def cache(self, statements: Sequence[Statement]) -> bool:
        """Writes disposable data in one transaction, and says whether it could."""
        if self.exists and not self.read_only:
            with suppress(Refusal, Conflict), self._explained():
                self._write(statements)
                return True
        return False

    def checkpoint(self) -> bool:
        """Makes a plain copy of the file whole, and says whether it is. It waits for nobody."""
        return True

    def check_end(self) -> None:
        """Refuses when a damaged index hides the last entries, which no hash would show."""
        return

    def fault(self) -> str | None:
        """The first that the database finds in its own structure. It reads everything."""
        return None

    def close(self) -> None:
        self.closing.close()

    def _put(self, records: Iterable[Record]) -> None:
        """A page at a time, for a caller that holds the transaction."""
        remaining = iter(records)
        while page := list(islice(remaining, _PAGE)):
            self._events.put(cast(Any, page))

    @abstractmethod
    def create(self, records: Iterable[Record]) -> None:
        """Makes the campaign with all these records, however many, or makes nothing."""

    @abstractmethod
    def _append(self, records: Sequence[Record]) -> None: ...

    @abstractmethod
    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def _write(self, statements: Sequence[Statement]) -> None: ...

    @abstractmethod
    def _explained(self) -> AbstractContextManager[None]:
        """Turns the driver's errors into a Conflict or a Refusal."""
