"""The karma that was moved with `--about`, to put an earlier entry right."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from edad.projections.characters.movements import Movement, movements
from edad.projections.tables.queries import seen
from edad.projections.tables.schema import entries, links
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


class Amendment(NamedTuple):
    movement: Movement
    # The position of the entry that it is about.
    about: int


def amendments_since(view: View, after: int) -> list[Amendment]:
    """Those that stand, about the entries after this position."""
    if not view.tables.rows(select(links).where(links.c.kind == "amend").limit(1)):
        return []
    amending = (seen(view, links), links.c.kind == "amend", entries.c.position > after)
    joined = links.join(entries, entries.c.entry == links.c.target)
    query = select(links.c.entry, entries.c.position).select_from(joined).where(*amending)
    about = {row.entry: row.position for row in view.tables.rows(query)}
    if not about:
        return []
    places = table.c.place.in_(query.with_only_columns(links.c.entry))
    moved = movements(view, table.c.book == "karma", table.c.start > after, places)
    return [Amendment(movement, about[movement.entry]) for movement in moved]


def came_later(amendments: Iterable[Amendment], after: int, upto: int) -> list[Movement]:
    """What came after a stretch, about one of its entries."""
    return [m for m, about in amendments if after < about <= upto < m.start]
