"""Checksums of all the rows of each table, so that a damaged one gives no answer.

There is one for each column, as a database joins a column's values far faster than it hands
over rows, and a query reads few of them. A CRC goes on from where it stopped, so new rows are
added without the old.
"""

from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

from sqlalchemy import (
    ClauseElement,
    Column,
    ColumnClause,
    Connection,
    Integer,
    Select,
    Subquery,
    Table,
    Text,
    cast,
    column,
    func,
    insert,
    literal_column,
    select,
    text,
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
    sums = _written(_summed(connection, table, _kept(connection, table), after))
    connection.execute(update(checksums).where(checksums.c.name == table.name).values(sums=sums))


def check(connection: Connection, columns: set[Column[Any]]) -> None:
    for table in {one.table for one in columns}:
        kept, names = _kept(connection, table), [one.name for one in table.c if one in columns]
        if [kept[name] for name in names] != _summed(connection, table, dict.fromkeys(names, 0)):
            raise Damaged(table.name)


def columns_read(part: ClauseElement) -> Iterator[Column[Any]]:
    """By a query, or a part of one. The positions of each table show that no row is missing."""
    if isinstance(part, Table):
        yield part.c.position
    elif isinstance(part, ColumnClause):
        yield from (base for base in part.base_columns if isinstance(base, Column))
    else:
        selected = part.selected_columns if isinstance(part, Select) else ()
        for child in (*selected, *part.get_children()):
            assert isinstance(child, ClauseElement)
            yield from columns_read(child)


def _kept(connection: Connection, table: Table) -> dict[str, int]:
    sums = connection.scalar(select(checksums.c.sums).where(checksums.c.name == table.name))
    try:
        return dict(zip(table.c.keys(), map(int, str(sums).split()), strict=True))
    except ValueError:
        raise Damaged(checksums.name) from None


def _written(sums: Iterable[int]) -> str:
    return " ".join(map(str, sums))


def _summed(
    connection: Connection, table: Table, sums: dict[str, int], after: int | None = None
) -> list[int]:
    """Goes on from these checksums, which name the columns."""
    columns = [func.coalesce(one, _NULL) for one in _in_order(connection, table, [*sums], after).c]
    # The rows of blocks are few and long, and joining them would take three times their memory.
    of_blocks = table.info.get("of_blocks")
    texts = [cast(one, Text) if of_blocks else func.aggregate_strings(one, "") for one in columns]
    found = [*sums.values()]
    for row in connection.execute(select(*texts)):
        found = [crc32((one or "").encode(), sum) for one, sum in zip(row, found, strict=True)]
    return found


def _in_order(
    connection: Connection, table: Table, names: list[str], after: int | None
) -> Subquery:
    """Any order will do that puts new rows last. A file keeps them so, and a server may not."""
    query: Select[*tuple[Any, ...]]
    if connection.dialect.name == "sqlite":
        # An index that holds these columns would give them in another order.
        query = select(*map(column, names)).select_from(text(f"{table.name} NOT INDEXED"))
        if after is not None:
            # From the first new row on, which spares a sort. The plus has it found by the index.
            first = select(func.min(literal_column("+rowid", Integer)))
            first = first.where(table.c.position > after)
            query = query.where(column("rowid") >= first.scalar_subquery())
    else:
        # SQLite joins numbers as they are, and a cast or a separator would double its time.
        query = select(*(cast(table.c[name], Text) for name in names)).order_by(*table.c)
        query = query if after is None else query.where(table.c.position > after)
    return query.subquery()
