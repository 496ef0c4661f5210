"""How often each face came up for each roller, from the read tables."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from edad.ledger.core.names import CharacterId
from edad.ledger.dice.events import Die
from edad.projections.stats.throws import Throws, Written
from edad.projections.tables.dice import read_shown
from edad.projections.tables.queries import seen
from edad.projections.tables.schema import dice, links
from edad.projections.view import View


class Count(NamedTuple):
    """A die shown `times`, of which `rolls` began a roll. Only an imported one has a `speaker`."""

    position: int
    by: CharacterId | None
    speaker: str | None
    die: Die | None
    times: int
    rolls: int


def counts(view: View) -> list[Count]:
    """In the order in which they were first seen."""
    striking = select(links.c.target).where(
        seen(view, links), links.c.kind.in_(("undo", "restate"))
    )
    struck = dice.c.place.in_(striking)
    # Only a restated or an undone roll needs a closer look, and an undone import needs none.
    closer = _corrected(view, seen(view, dice), struck, dice.c.speaker.is_(None))
    return sorted([*_summed(view, seen(view, dice), ~struck), *closer], key=attrgetter("position"))


def _summed(view: View, *conditions: ColumnElement[bool]) -> Iterator[Count]:
    alike = (dice.c.shown, dice.c.speaker)
    rolls = func.sum(dice.c.times).filter(dice.c.ordinal == 0)
    query = select(func.min(dice.c.position), *alike, func.sum(dice.c.times), rolls)
    rows = view.tables.rows(query.where(*conditions).group_by(*alike))
    for position, shown, speaker, times, begun in rows:
        by, die = read_shown(shown)
        yield Count(position, by, speaker, die, times, begun or 0)


def _corrected(view: View, *conditions: ColumnElement[bool]) -> Iterator[Count]:
    throws, thrown = _throws(view), []
    rows = view.tables.rows(select(dice).where(*conditions).order_by("position", "ordinal"))
    for position, group in groupby(rows, attrgetter("position")):
        first, *_ = roll = list(group)
        written = Written(position, first.entry, first.place, first.roll)
        shown = [read_shown(row.shown) for row in roll]
        thrown.append((position, throws.of(written, shown[0][0], (d for _, d in shown if d))))
    # Whether a throw counts is known only once all that correct it have been read.
    for position, found in thrown:
        for ordinal, throw in enumerate(throw for throw in found if throw.counts):
            yield Count(position, throw.by, None, throw.die, 1, rolls=ordinal == 0)


def _throws(view: View) -> Throws:
    def of_kind(kind: str, *columns: ColumnElement[Any]) -> Any:
        query = select(*columns).where(seen(view, links), links.c.kind == kind)
        return view.tables.rows(query.order_by(links.c.position))

    return Throws(
        dict(of_kind("undo", links.c.target, links.c.position)),
        {target for (target,) in of_kind("restate", links.c.target)},
        dict(of_kind("reroll", links.c.entry, links.c.roll)),
    )
