"""The stored rows as they are, trusted for nothing: an audit must read a damaged file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing

from edad.ledger.store.database import STREAM, Database
from edad.ledger.store.record import Record
from edad.ledger.store.sqlite import SqliteFile

# Its position, its topic, and its hashes and body.
Row = tuple[int, bytes, bytes]
NO_END = 2**62
_PAGE = 2000
_STRETCH = (
    " FROM stored_events WHERE originator_id = ? AND originator_version > ?"
    " AND originator_version <= ? ORDER BY originator_version"
)


class Unreadable(Exception):
    """The database fails after the rows that it has given."""


def row_of(record: Record) -> Row:
    return record.position, record.type.encode(), record.stored.encode()


def stored_rows(database: Database, after: int = 0, upto: int = NO_END) -> Iterator[Row]:
    if not database.exists:
        return iter(())
    if isinstance(database, SqliteFile):
        return _of_file(database, after, upto)
    return _of_server(database, after, upto)


def _of_file(file: SqliteFile, after: int, upto: int) -> Iterator[Row]:
    # A column that was edited by hand may hold any type, or nothing.
    columns = "originator_version, CAST(topic AS BLOB), CAST(COALESCE(state, '') AS BLOB)"
    try:
        with closing(sqlite3.connect(file.uri, uri=True, timeout=30)) as connection:
            # Without the first, SQLite reads nothing at all of a file that was cut short.
            for setting in ("writable_schema = ON", "query_only = ON", "trusted_schema = OFF"):
                connection.execute(f"PRAGMA {setting}")
            yield from connection.execute(f"SELECT {columns}{_STRETCH}", (STREAM, after, upto))
    except sqlite3.Error as error:
        raise Unreadable(str(error)) from None


def _of_server(database: Database, after: int, upto: int) -> Iterator[Row]:
    query = f"SELECT originator_version, topic, state{_STRETCH} LIMIT {_PAGE}"
    while page := database.query(query, (STREAM, after, upto)):
        for after, topic, state in page:
            yield after, str(topic).encode(), bytes(state or b"")
