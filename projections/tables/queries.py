"""Which rows a view may see, and which of them still stand."""

from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, Select, Table, and_, func, select

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.reading import Reader
from edad.ledger.store.record import Record
from edad.projections.tables.schema import NOBODY, counts, writers


class _Sight(NamedTuple):
    """All of a view that a condition depends on."""

    viewer: Audience
    position: int


def seen(view: Reader | _Sight, table: FromClause) -> ColumnElement[bool]:
    known = table.c.position <= view.position
    return known if view.viewer == GM else and_(known, table.c.audience.in_({TABLE, view.viewer}))


def _writer(view: Reader | _Sight, place: ColumnElement[Any]) -> ColumnElement[Any]:
    """Looks up `Corrections.writer`, which the table holds for each entry ever corrected."""
    rows = writers.alias()
    known = select(rows.c.writer).where(rows.c.place == place, rows.c.position <= view.position)
    latest = known.order_by(rows.c.position.desc()).limit(1).correlate_except(rows)
    return func.coalesce(latest.scalar_subquery(), place)


def is_undone(view: Reader | _Sight, entry: ColumnElement[Any]) -> ColumnElement[bool]:
    return _writer(view, entry) == NOBODY


# A review of a whole campaign asks thousands of times, and building one is slower than running it.
@lru_cache(maxsize=32)
def _stands(view: _Sight, table: Table) -> ColumnElement[bool]:
    return and_(seen(view, table), _writer(view, table.c.place) == table.c.entry)


def standing(view: Reader, table: Table, *conditions: ColumnElement[bool]) -> Select[Any]:
    """The rows that stand, in the order in which they fold."""
    query = select(table).where(_stands(_Sight(view.viewer, view.position), table), *conditions)
    return query.order_by(table.c.start, table.c.position)


def within(table: Table, after: int, upto: int) -> ColumnElement[bool]:
    """The rows that fold in a stretch of the record, wherever a correction wrote them."""
    return table.c.start.between(after + 1, upto)


def outcome_of(view: Reader, row: Row[*tuple[Any, ...]]) -> list[Record]:
    """The records of the outcome that a standing row is part of, which a correction may hold."""
    first, last = row.start, row.stop
    if row.entry != row.place:
        _, first, last = view.locate(row.entry, row.position)
    return [record for record in view.records(first - 1, last) if record.place == row.place]


def last_block_end(view: Reader) -> Select[Any]:
    """The records after it are in no row of a block, so they have to be read."""
    return select(func.coalesce(func.max(counts.c.position), 0)).where(
        counts.c.position <= view.position
    )
