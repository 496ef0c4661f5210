"""Which rows a view may see, and which of them still stand."""

from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Select, Table, and_, exists, or_, select

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.reading import Reader
from edad.projections.tables.schema import links


class _Sight(NamedTuple):
    """All of a view that a condition depends on."""

    viewer: Audience
    position: int


def seen(view: Reader | _Sight, table: FromClause) -> ColumnElement[bool]:
    known = table.c.position <= view.position
    return known if view.viewer == GM else and_(known, table.c.audience.in_({TABLE, view.viewer}))


def is_undone(view: Reader | _Sight, entry: ColumnElement[Any]) -> ColumnElement[bool]:
    undo = links.alias()
    return (
        exists()
        .where(undo.c.target == entry, undo.c.kind == "undo", undo.c.position <= view.position)
        .correlate_except(undo)
    )


# A review of a whole campaign asks thousands of times, and building one is slower than running it.
@lru_cache(maxsize=32)
def _stands(view: _Sight, table: Table) -> ColumnElement[bool]:
    later = links.alias()
    superseded = (
        exists()
        .where(
            later.c.target == table.c.place,
            later.c.kind == "restate",
            later.c.position.between(table.c.position, view.position),
            ~is_undone(view, later.c.entry),
        )
        .correlate_except(later)
    )
    struck = or_(is_undone(view, table.c.entry), is_undone(view, table.c.place), superseded)
    return and_(seen(view, table), ~struck)


def standing(view: Reader, table: Table, *conditions: ColumnElement[bool]) -> Select[Any]:
    """The rows that stand, in the order in which they fold."""
    query = select(table).where(_stands(_Sight(view.viewer, view.position), table), *conditions)
    return query.order_by(table.c.start, table.c.position)
