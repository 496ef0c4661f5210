"""A checksum of all the rows of each table, so that a damaged one gives no answer."""

from functools import cache, reduce
from zlib import crc32

from sqlalchemy import ColumnElement, Connection, Table, Text, cast, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from edad.projections.tables.schema import EVENT_TABLES, checksums

_PAGE = 10_000


class Damaged(SQLAlchemyError):
    """As good as a table that cannot be read."""


@cache
def _as_text(table: Table) -> ColumnElement[str]:
    texts: list[ColumnElement[str]] = [func.coalesce(cast(c, Text), "-") for c in table.c]
    return reduce(lambda row, text: row.concat("|").concat(text), texts)


def _sum(connection: Connection, table: Table, *conditions: ColumnElement[bool]) -> int:
    """A sum takes rows in any order, and new ones without the old."""
    rows = connection.execute(select(_as_text(table)).where(*conditions)).scalars()
    return sum(sum(map(crc32, map(str.encode, page))) for page in rows.partitions(_PAGE))


def start_checksums(connection: Connection) -> None:
    connection.execute(insert(checksums), [{"name": t.name, "checksum": 0} for t in EVENT_TABLES])


def add_to_checksum(connection: Connection, table: Table, after: int) -> None:
    added = _sum(connection, table, table.c.position > after)
    own = update(checksums).where(checksums.c.name == table.name)
    connection.execute(own.values(checksum=checksums.c.checksum + added))


def check(connection: Connection, table: Table) -> None:
    kept = connection.scalar(select(checksums.c.checksum).where(checksums.c.name == table.name))
    if kept != _sum(connection, table):
        raise Damaged(table.name)
