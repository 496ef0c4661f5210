"""A campaign in one SQLite file."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, cast

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteDatastore

from edad.ledger.refusal import Refusal
from edad.ledger.store.database import STREAM, Conflict, Database, Statement
from edad.ledger.store.drafts import check_free, drafting
from edad.ledger.store.record import Record

_APPLICATION_ID = b"edad"
_LOCK_SECONDS = 30
_AS_IT_IS = "mode=ro&immutable=1"
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE")
# A draft is synced once, when it is whole, and thrown away if it is not.
_WHILE_DRAFTING = (
    "synchronous = OFF",
    "journal_mode = MEMORY",
    f"application_id = {int.from_bytes(_APPLICATION_ID)}",
)
_GUARDS = (
    """CREATE TRIGGER never_updated BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    """CREATE TRIGGER never_deleted BEFORE DELETE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    # INSERT OR REPLACE slips past the two above.
    """CREATE TRIGGER always_next BEFORE INSERT ON stored_events
       WHEN NEW.originator_version != 1 + (
           SELECT COALESCE(MAX(originator_version), 0) FROM stored_events
           WHERE originator_id = NEW.originator_id)
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
)
# The last position by the index, and by the table itself.
_ENDS = """SELECT (SELECT MAX(originator_version) FROM stored_events WHERE originator_id = ?),
    (SELECT originator_version FROM stored_events ORDER BY rowid DESC LIMIT 1)"""
_COPY = """INSERT INTO main.stored_events SELECT originator_id, originator_version, topic, state
    FROM source.stored_events WHERE originator_id = ?
    AND originator_version > ? AND originator_version <= ? ORDER BY originator_version"""
_COPIED_AT_ONCE = 20_000
# What the driver raises, besides its own errors, on a damaged schema or a damaged length.
GARBLED = (UnicodeDecodeError, MemoryError)


def connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
        # The file may come from anyone, and its triggers and views with it.
        connection.execute("PRAGMA trusted_schema = OFF")
    except BaseException:
        connection.close()
        raise
    return connection


def _code(error: BaseException) -> str:
    return getattr(error.__cause__ or error, "sqlite_errorname", None) or ""


def _is_marked(path: Path) -> bool:
    # Closing a plain handle on the file would drop this process's locks on it, so SQLite is asked.
    uri = f"{path.absolute().as_uri()}?{_AS_IT_IS}"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as probe:
            found: int = probe.execute("PRAGMA application_id").fetchone()[0]
    except sqlite3.Error as error:
        if path.is_file() and _code(error) not in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise
        # A file looks cut short while another process moves its log into it.
        return _code(error) == "SQLITE_CORRUPT"
    return found == int.from_bytes(_APPLICATION_ID)


def is_database(path: Path) -> bool:
    """Whether a file is a campaign, sound or damaged, whatever its name."""
    with suppress(sqlite3.Error):
        return _is_marked(path)
    return False


class _Datastore(SQLiteDatastore):
    """One connection. The stock pool rewrites the journal mode of any file that it opens, does
    not sync, and stays locked if Ctrl-C comes at the wrong moment."""

    def __init__(self, uri: str) -> None:
        super().__init__(uri, originator_id_type="text")
        self.uri = uri
        self._lock = RLock()
        self._open: sqlite3.Connection | None = None

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._open is None:
                self._open = connect(self.uri)
            # A commit that failed, or was interrupted, has left its transaction behind.
            self._open.rollback()
            self._open.row_factory = None
            yield self._open

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        with self.connection() as connection:
            connection.row_factory = sqlite3.Row
            try:
                yield SQLiteConnection(connection, max_age=None)
            finally:
                connection.rollback()

    def close(self) -> None:
        opened, self._open = self._open, None
        if opened:
            opened.close()


class SqliteFile(Database):
    def __init__(self, path: Path, *, new: bool = False, read_only: bool = False) -> None:
        self.path = path.absolute()
        self.label, self.name = str(path), path.stem
        self.exists = not new
        with self._explained():
            if new:
                check_free(self.path, self.label)
            else:
                self._check_is_campaign()
            self.read_only = read_only or (
                not new
                and not all(
                    os.access(place, os.W_OK) for place in (self.path, self.path.resolve().parent)
                )
            )
            self.uri = f"{self.path.as_uri()}?{self._mode()}"
        self._datastore = _Datastore(self.uri)
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        super().__init__(self._recorder)
        self.closing.callback(self._datastore.close)
        if not new and self._lacks_room():
            # Not even for the side files, but the campaign can still be read.
            self._datastore.close()
            self._datastore.uri = self.uri = f"{self.path.as_uri()}?{_AS_IT_IS}"
            self.read_only, self._why_read_only = True, "store.full"

    def _lacks_room(self) -> bool:
        try:
            self._rows("PRAGMA schema_version", ())
        except (sqlite3.Error, *GARBLED) as error:
            # Any other failure will come again, and be told then: an audit must get this far.
            log = Path(f"{self.path.resolve()}-wal")
            return _code(error) in _NO_ROOM and not (log.exists() and log.stat().st_size)
        return False

    def _mode(self) -> str:
        if not self.read_only:
            return "mode=rw"
        # Plain read-only mode needs to make side files, unless a writer has left them there.
        return "mode=ro" if Path(f"{self.path.resolve()}-wal").exists() else _AS_IT_IS

    def _check_is_campaign(self) -> None:
        if not self.path.exists():
            raise Refusal("store.missing", file=self.label)
        if not self.path.is_file() or not _is_marked(self.path):
            raise Refusal("store.not-a-campaign", file=self.label)
        self._identity = self.path.stat()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, sqlite3.IntegrityError):
            raise Conflict from None
        except (*GARBLED, IndexError):
            raise Refusal("store.corrupt", file=self.label) from None
        except (PersistenceError, sqlite3.Error) as error:
            if _code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise Refusal("store.corrupt", file=self.label) from None
            if _code(error) in _NO_ROOM:
                raise Refusal("store.full", file=self.label) from None
            if _code(error).startswith("SQLITE_BUSY"):
                raise Refusal("store.busy", file=self.label) from None
            raise Refusal("store.failed", file=self.label, cause=str(error)) from None
        except OSError as error:
            raise Refusal("store.failed", file=self.label, cause=error.strerror) from None

    def create(self, records: Iterable[Record]) -> None:
        with self._draft():
            self._put(records)

    @contextmanager
    def copying(
        self, source: "SqliteFile", upto: int, progress: Callable[[int], None]
    ) -> Iterator[Path]:
        """Has SQLite copy another file's events, and gives the draft to be checked."""
        with self._draft() as draft:
            with self._datastore.connection() as connection:
                connection.execute("ATTACH ? AS source", (source.uri,))
                for after in range(0, upto, _COPIED_AT_ONCE):
                    connection.execute(_COPY, (STREAM, after, min(upto, after + _COPIED_AT_ONCE)))
                    progress(after)
                connection.execute("DETACH source")
            yield draft

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        """It becomes the campaign once it has been filled without a fault."""
        with self._explained(), drafting(self.path, self.label) as draft:
            self._datastore.uri = f"{draft.as_uri()}?mode=rw"
            try:
                with self._datastore.connection() as connection:
                    for setting in _WHILE_DRAFTING:
                        connection.execute(f"PRAGMA main.{setting}")
                    self._recorder.create_table()
                    yield draft
                    self._write([(guard, ()) for guard in _GUARDS])
                    connection.execute("PRAGMA journal_mode = WAL").fetchall()
            finally:
                self._datastore.close()
                self._datastore.uri = self.uri
            self._identity = draft.stat()
        self.exists = True

    def _append(self, records: Sequence[Record]) -> None:
        with self._explained():
            # Writes to a file that was deleted or replaced would succeed, and go nowhere.
            if not (self.path.exists() and os.path.samestat(self._identity, self.path.stat())):
                raise Refusal("store.moved", file=self.label)
            # One at a time: `put` would keep three more objects for each roll of an import.
            rows = map(self._events.mapper.to_stored_event, cast(Any, records))
            self._recorder.insert_events(cast(Any, rows))

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._datastore.connection() as connection:
            return connection.execute(sql, values).fetchall()

    def _write(self, statements: Sequence[Statement]) -> None:
        with self._datastore.connection() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            for sql, values in statements:
                connection.execute(sql, values)

    def checkpoint(self) -> bool:
        if not self.exists or self.read_only:
            return True
        rows = self.query("PRAGMA wal_checkpoint(PASSIVE)")
        return any(not busy and logged == moved for busy, logged, moved in rows)

    def check_end(self) -> None:
        with self._explained():
            [(indexed, last)] = self._rows(_ENDS, (STREAM,))
        if isinstance(last, int) and not (isinstance(indexed, int) and indexed >= last):
            raise Refusal("store.corrupt", file=self.label)

    def fault(self) -> str | None:
        try:
            found = self._rows("PRAGMA integrity_check(1)", ())[0][0] if self.exists else "ok"
        except (sqlite3.Error, *GARBLED) as error:
            found = error
        return None if found == "ok" else str(found).splitlines()[-1]
