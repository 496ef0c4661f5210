"""A campaign in one SQLite file."""

import os
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import (
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteFactory,
    SQLiteRecorder,
)
from eventsourcing.utils import Environment

from edad.ledger.refusal import Refusal
from edad.ledger.store.database import STREAM, Conflict, Database, LedgerApplication, read_row
from edad.ledger.store.record import Record

_APPLICATION_ID = b"edad"
_LOCK_SECONDS = 30
_SCHEMA = (
    f"PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)}",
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
    """CREATE TABLE snapshots (
       viewer TEXT, position INTEGER, number INTEGER, kept INTEGER, checksum TEXT, state BLOB,
       PRIMARY KEY (viewer, position))""",
)


def connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA synchronous = FULL")
    # The file may come from anyone, and its triggers and views with it.
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def _application_id(path: Path) -> int | None:
    # Closing a plain handle on the file would drop this process's locks on it, so SQLite is asked.
    uri = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as probe:
        found: int = probe.execute("PRAGMA application_id").fetchone()[0]
    return found


def is_database(path: Path) -> bool:
    """Whether a file is a campaign, sound or damaged, whatever its name."""
    try:
        return _application_id(path) == int.from_bytes(_APPLICATION_ID)
    except sqlite3.Error as error:
        return error.sqlite_errorname == "SQLITE_CORRUPT"


class _Pool(SQLiteConnectionPool):
    """The stock pool rewrites the journal mode of any file that it opens, and does not sync."""

    def _create_connection(self) -> SQLiteConnection:
        connection = connect(self.db_name)
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)


class _Application(LedgerApplication):
    def construct_factory(self, env: Environment) -> Any:
        factory = SQLiteFactory(env)
        factory.datastore.pool = _Pool(db_name=factory.datastore.pool.db_name)
        return factory


class SqliteFile(Database):
    def __init__(self, path: Path, *, new: bool = False) -> None:
        self.path = path.absolute()
        self.label = str(path)
        self.exists = not new
        if new:
            self._check_free()
        else:
            self._check_is_campaign()
        self.read_only = not new and not all(
            os.access(place, os.W_OK) for place in (self.path, self.path.parent)
        )
        self.uri = f"{self.path.as_uri()}?{self._mode()}"
        self._app = _Application({"SQLITE_DBNAME": self.uri})
        self._recorder = cast(SQLiteRecorder, self._app.recorder)

    def _mode(self) -> str:
        if not self.read_only:
            return "mode=rw"
        # Plain read-only mode needs to make side files, unless a writer has left them there.
        return "mode=ro" if Path(f"{self.path}-wal").exists() else "mode=ro&immutable=1"

    def _check_free(self) -> None:
        if self.path.exists():
            raise Refusal("store.exists", file=self.label)

    def _check_is_campaign(self) -> None:
        if not self.path.exists():
            raise Refusal("store.missing", file=self.label)
        try:
            found = _application_id(self.path)
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_CORRUPT":
                return
            if self.path.is_file() and error.sqlite_errorname != "SQLITE_NOTADB":
                raise Refusal("store.failed", file=self.label, cause=str(error)) from None
            found = None
        if found != int.from_bytes(_APPLICATION_ID):
            raise Refusal("store.not-a-campaign", file=self.label)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except (PersistenceError, sqlite3.Error, OSError) as error:
            raise Refusal("store.failed", file=self.label, cause=str(error)) from None

    def select(self, after: int, upto: int | None, limit: int, backward: bool) -> list[Record]:
        if not self.exists:
            return []
        with self._explained():
            found = self._app.events.get(STREAM, gt=after, lte=upto, limit=limit, desc=backward)
            return cast(list[Record], list(found))

    def select_types(self, types: Collection[str], after: int, upto: int) -> list[Record]:
        if not self.exists:
            return []
        with self._explained():
            rows = self._rows(
                "SELECT originator_version, state FROM stored_events WHERE originator_id = ?"
                " AND originator_version > ? AND originator_version <= ?"
                f" AND topic IN ({', '.join('?' * len(types))}) ORDER BY originator_version",
                (STREAM, after, upto, *types),
            )
        return [read_row(*row) for row in rows]

    def append(self, records: Sequence[Record]) -> None:
        if self.read_only:
            raise Refusal("store.read-only", file=self.label)
        with self._explained():
            if self.exists:
                self._app.events.put(cast(Any, records))
            else:
                self._create(records)

    def _create(self, records: Sequence[Record]) -> None:
        try:
            self.path.touch(exist_ok=False)
        except FileExistsError:
            raise Refusal("store.exists", file=self.label) from None
        try:
            self._recorder.create_table()
            with self._recorder.datastore.transaction(commit=True) as cursor:
                for statement in _SCHEMA:
                    cursor.execute(statement)
            self._app.events.put(cast(Any, records))
            # Last, so that the main file alone already holds the campaign.
            with self._recorder.datastore.get_connection(commit=True) as connection:
                connection.cursor().execute("PRAGMA journal_mode = WAL")
        except BaseException:
            self.close()
            self.path.unlink()
            raise
        self.exists = True

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute(sql, values)
            return [tuple(row) for row in cursor.fetchall()]

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        with suppress(PersistenceError, sqlite3.Error):
            return self._rows(sql, values) if self.exists else []
        return []

    def cache(self, statements: Sequence[tuple[str, Sequence[object]]]) -> None:
        if self.exists and not self.read_only:
            transaction = self._recorder.datastore.transaction(commit=True)
            with suppress(PersistenceError, sqlite3.Error), transaction as cursor:
                for sql, values in statements:
                    cursor.execute(sql, values)

    def copy_to(self, target: Path) -> None:
        """A sound copy even while others write, which a copy of the file alone is not."""
        with self._explained(), self._recorder.datastore.get_connection(commit=False) as source:
            source.cursor().execute("VACUUM INTO ?", (target.absolute().as_uri(),))
            copy = connect(f"{target.absolute().as_uri()}?mode=rw")
            copy.execute("PRAGMA journal_mode = WAL")
            copy.close()

    def checkpoint(self) -> bool:
        if not self.exists or self.read_only:
            return True
        with suppress(PersistenceError, sqlite3.Error):
            with self._recorder.datastore.get_connection(commit=False) as connection:
                cursor = connection.cursor()
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
                busy, logged, moved = cursor.fetchone()
            return bool(not busy and logged == moved)
        return False

    def close(self) -> None:
        self._app.close()
