"""The stored rows as they are, trusted for nothing: an audit must read a damaged file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from operator import itemgetter
from pathlib import Path

from edad.ledger.store.application import PAGE, STREAM
from edad.ledger.store.chains import ORIGIN
from edad.ledger.store.connections import GARBLED, uri_of
from edad.ledger.store.database import Database
from edad.ledger.store.record import Record
from edad.ledger.store.sqlite import SqliteFile

# Its position, its topic, and its hashes and body.
Row = tuple[int, bytes, bytes]
# Stands before the first.
START: Row = (0, b"", f"{ORIGIN} {ORIGIN} ".encode())
NO_END = 2**62
_WITHIN = "WHERE originator_id = ? AND originator_version > ? AND originator_version <= ?"
# A column that was edited by hand may hold any type, or nothing.
_AS_BYTES = (
    "SELECT CAST(originator_version AS INTEGER), CAST(COALESCE(topic, '') AS BLOB),"
    " CAST(COALESCE(state, '') AS BLOB) FROM stored_events"
)


class Unreadable(Exception):
    """The database fails after the rows that it has given."""


def row_of(record: Record) -> Row:
    return record.position, record.type.encode(), record.stored.encode()


def stored_rows(source: Database | Path, after: int = 0, upto: int = NO_END) -> Iterator[Row]:
    """A path is that of a file which does not open as a campaign."""
    if isinstance(source, Path):
        return _of_file(uri_of(source.absolute(), "mode=ro"), after, upto)
    if not source.exists:
        return iter(())
    if isinstance(source, SqliteFile):
        return _of_file(source.uri, after, upto)
    return _of_server(source, after, upto)


def _of_file(uri: str, after: int, upto: int) -> Iterator[Row]:
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=30)) as file:
            # Without the first, SQLite reads nothing at all of a file that was cut short.
            for setting in ("writable_schema = ON", "query_only = ON", "trusted_schema = OFF"):
                file.execute(f"PRAGMA {setting}")
            indexed = f"{_AS_BYTES} {_WITHIN} ORDER BY originator_version LIMIT {PAGE}"
            start = None
            while start != after:
                page = _page(file, indexed, after, upto)
                yield from page
                start, after = after, max([after, *map(itemgetter(0), page)])
            if after < upto:
                # The table may go further than a damaged index does.
                unindexed = f"{_AS_BYTES} NOT INDEXED {_WITHIN} ORDER BY rowid"
                yield from file.execute(unindexed, (STREAM, after, upto))
    except (sqlite3.Error, *GARBLED) as error:
        raise Unreadable(str(error)) from None


def _page(file: sqlite3.Connection, query: str, after: int, upto: int) -> list[Row]:
    """Read at once, as an open cursor locks writers out. The rows before any damage are given."""
    rows: list[Row] = []
    with suppress(sqlite3.Error, *GARBLED):
        rows.extend(file.execute(query, (STREAM, after, upto)))
    return rows


def _of_server(database: Database, after: int, upto: int) -> Iterator[Row]:
    query = (
        f"SELECT originator_version, topic, state FROM stored_events {_WITHIN}"
        f" ORDER BY originator_version LIMIT {PAGE}"
    )
    # A query that fails gives no rows, and that must not pass for the end: `select` would refuse.
    while page := database.query(query, (STREAM, after, upto)) or [
        (record.position, record.type, record.stored.encode())
        for record in database.select(after, upto, PAGE, backward=False)
    ]:
        for after, topic, state in page:
            yield after, str(topic).encode(), bytes(state or b"")
