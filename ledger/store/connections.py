"""Connections to a SQLite file, and eventsourcing's way to them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from threading import RLock
from typing import Any
from weakref import WeakSet

from eventsourcing.sqlite import SQLiteDatastore

APPLICATION_ID = int.from_bytes(b"edad")
AS_IT_IS = "mode=ro&immutable=1"
# What the driver raises, besides its own errors, on a damaged schema or a damaged length.
GARBLED = (UnicodeDecodeError, MemoryError)
_LOCK_SECONDS = 30


def uri_of(path: PurePath, options: str) -> str:
    """SQLite refuses a URI with a host, so that of a network share goes into the path."""
    place = path.as_uri().removeprefix("file://")
    return f"file://{'' if place.startswith('/') else '//'}{place}?{options}"


class _Connection(sqlite3.Connection):
    """A cursor that Ctrl-C left alive would keep the file locked, even once this is closed."""

    def __init__(self, uri: str) -> None:
        super().__init__(
            uri, uri=True, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def cursor(self, factory: Any = sqlite3.Cursor) -> Any:
        self._cursors.add(cursor := super().cursor(factory))
        return cursor

    def rollback(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        super().rollback()

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self.rollback()
        super().close()


def connect(uri: str) -> sqlite3.Connection:
    connection = _Connection(uri)
    try:
        # Deleting the journal is what commits, and only EXTRA syncs that.
        connection.execute("PRAGMA synchronous = EXTRA")
        # The file may come from anyone, and its triggers and views with it.
        connection.execute("PRAGMA trusted_schema = OFF")
    except BaseException:
        connection.close()
        raise
    return connection


def code_of(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", None) or ""


def _application_id(path: Path, options: str) -> int:
    # Closing a plain handle on the file would drop this process's locks on it, so SQLite is asked.
    with closing(sqlite3.connect(uri_of(path.absolute(), options), uri=True)) as probe:
        found: int = probe.execute("PRAGMA application_id").fetchone()[0]
    return found


def is_marked(path: Path) -> bool:
    try:
        return _application_id(path, AS_IT_IS) == APPLICATION_ID
    except sqlite3.Error as error:
        if path.is_file() and code_of(error) not in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise
        # A file looks cut short while another process makes it longer.
        return code_of(error) == "SQLITE_CORRUPT"


def is_in_wal_mode(path: Path) -> bool:
    """Asks without making side files: SQLite will not open such a file without locks."""
    try:
        _application_id(path, "mode=ro&nolock=1")
    except sqlite3.Error as error:
        return code_of(error) == "SQLITE_CANTOPEN"
    return False


class FileDatastore(SQLiteDatastore):
    """One connection, whose transactions nest. The stock pool turns any file that it opens to
    WAL, and stays locked if Ctrl-C comes at the wrong moment."""

    def __init__(self, uri: str) -> None:
        super().__init__(uri, originator_id_type="text")
        self.uri = uri
        self._lock = RLock()
        self._open: sqlite3.Connection | None = None

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            self._open = self._open or connect(self.uri)
            yield self._open

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """Reaches the file that bears the name now, and lets go of it afterwards.

        An older connection would miss a file renamed over its own, and could mix its cached pages
        with those of a file copied in place.
        """
        with self._lock:
            self.close()
            try:
                yield
            finally:
                self.close()

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        with self.connection() as connection, closing(connection.cursor()) as cursor:
            cursor.row_factory = sqlite3.Row
            # The recorder reads with one statement, which needs no transaction.
            if connection.in_transaction or not commit:
                yield cursor
                return
            with connection:
                cursor.execute("BEGIN IMMEDIATE")
                yield cursor

    def leave_wal_mode(self) -> None:
        """Older files are in it. While another process has one open, this waits for next time."""
        with suppress(sqlite3.Error), self.connection() as connection:
            connection.execute("PRAGMA busy_timeout = 0")
            connection.execute("PRAGMA journal_mode = DELETE").fetchall()

    def close(self) -> None:
        opened, self._open = self._open, None
        if opened:
            opened.close()
