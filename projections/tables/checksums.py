"""Checksums of all the rows of each table, so that a damaged one gives no answer.

There is one for each column, as a database joins a column's values far faster than it hands
over rows. A CRC goes on from where it stopped, so new rows are added without the old.
"""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Table,
    Text,
    cast,
    func,
    insert,
    literal_column,
    select,
    update,
)
from sqlalchemy.exc import SQLAlchemyError

from edad.projections.tables.schema import EVENT_TABLES, checksums

_NULL = literal_column("'~'", Text)


class Damaged(SQLAlchemyError):
    """As good as a table that cannot be read."""


def start_checksums(connection: Connection) -> None:
    empty = [{"name": table.name, "sums": _written(0 for _ in table.c)} for table in EVENT_TABLES]
    connection.execute(insert(checksums), empty)


def add_to_checksums(connection: Connection, table: Table, after: int) -> None:
    try:
        kept = map(int, str(_kept(connection, table)).split())
        sums = _written(map(crc32, _columns(connection, table, after), kept))
    except ValueError:
        raise Damaged(checksums.name) from None
    connection.execute(update(checksums).where(checksums.c.name == table.name).values(sums=sums))


def check(connection: Connection, table: Table) -> None:
    if _kept(connection, table) != _written(map(crc32, _columns(connection, table))):
        raise Damaged(table.name)


def _kept(connection: Connection, table: Table) -> object:
    return connection.scalar(select(checksums.c.sums).where(checksums.c.name == table.name))


def _written(sums: Iterable[int]) -> str:
    return " ".join(map(str, sums))


def _columns(connection: Connection, table: Table, after: int | None = None) -> list[bytes]:
    query = select(table) if after is None else select(table).where(table.c.position > after)
    # Any order will do that puts new rows last. A file keeps them so, and a server may not.
    if connection.dialect.name != "sqlite":
        query = query.order_by(*table.c)
    elif after is not None:
        # From the first new row on, which spares a sort. The plus has it found by the index.
        first = query.with_only_columns(func.min(literal_column("+rowid", Integer))).correlate(None)
        query = select(table).where(literal_column("rowid") >= first.scalar_subquery())
    columns: list[ColumnElement[Any]] = [*query.subquery().c]
    # SQLite joins numbers as they are, and a cast or a separator would double its time.
    if connection.dialect.name != "sqlite":
        columns = [cast(column, Text) for column in columns]
    joined = (func.aggregate_strings(func.coalesce(column, _NULL), "") for column in columns)
    return [(text or "").encode() for text in connection.execute(select(*joined)).one()]
