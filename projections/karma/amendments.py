"""The karma that was moved with `--about`, to put an earlier entry right."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from edad.projections.characters.movements import Movement, movements
from edad.projections.tables.queries import seen
from edad.projections.tables.schema import links
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


class Amendment(NamedTuple):
    movement: Movement
    # The position of the entry that it is about.
    about: int


def amendments_since(view: View, after: int) -> list[Amendment]:
    """Those that stand, about the entries after this position."""
    amending = (seen(view, links), links.c.kind == "amend", links.c.position > after)
    query = select(*links.c["entry", "target", "position"]).where(*amending)
    if not (rows := view.tables.rows(query.order_by(links.c.position))):
        return []
    places = table.c.place.in_(query.with_only_columns(links.c.entry))
    moved = movements(view, table.c.book == "karma", table.c.start > after, places)
    moving, about = {movement.entry for movement in moved}, {}
    for entry, target, near in rows:
        if entry in moving and (position := view.locate(target, near)[1]) > after:
            about[entry] = position
    return [Amendment(one, about[one.entry]) for one in moved if one.entry in about]


def came_later(amendments: Iterable[Amendment], after: int, upto: int) -> list[Movement]:
    """What came after a stretch, about one of its entries."""
    return [m for m, about in amendments if after < about <= upto < m.start]
