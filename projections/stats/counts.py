"""How often each roller showed the same dice, from the read tables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import Any

from sqlalchemy import ColumnElement, select

from edad.ledger.core.audience import TABLE
from edad.ledger.core.names import CharacterId
from edad.projections.stats.throws import Throws
from edad.projections.tables.dice import Face, dice_rows, read_shown, read_written
from edad.projections.tables.queries import last_block_end, seen
from edad.projections.tables.schema import dice, imported_dice, links
from edad.projections.view import View

# A roller, some dice, how many times they were shown, how many of those began a roll, and the
# speaker if they were imported.
Count = tuple[CharacterId | None, list[Face], int, int, str | None]


def counts(view: View) -> Iterator[Count]:
    """In the order in which they were first seen, those for the table first."""
    throws, summed, closer = _throws(view), Counter[str](), []
    struck = {*throws.undone, *throws.restated}
    for row in _rows(view):
        places, shown = row["places"].split("\n"), row["shown"].split("\n")
        # Only a restated or an undone roll needs a closer look.
        if looked_at := [*compress(range(len(places)), map(struck.__contains__, places))]:
            written = row["written"].split("\n")
            closer += [
                (read_written(places[at], written[at]), shown.pop(at)) for at in looked_at[::-1]
            ]
        summed.update(shown)
    for alike, times in summed.items():
        yield *read_shown(alike), times, times, None
    # Whether a throw counts is known only once all that correct it have been read.
    for thrown in [throws.of(roll, *read_shown(alike)) for roll, alike in sorted(closer)]:
        if counted := [throw.die for throw in thrown if throw.counts]:
            yield thrown[0].by, counted, 1, 1, None
    columns = imported_dice.c["entry", "shown", "times", "rolls", "speaker"]
    query = select(*columns).where(seen(view, imported_dice))
    for entry, alike, times, begun, speaker in view.tables.rows(query.order_by(*imported_dice.c)):
        if entry not in struck:
            yield *read_shown(alike), times, begun, speaker


def _rows(view: View) -> list[Mapping[Any, str]]:
    """Those of `read_dice`, and the like for the records after the last block."""
    query = select(*dice.c["audience", "places", "written", "shown"]).where(seen(view, dice))
    stored = (row._mapping for row in view.tables.rows(query.order_by(dice.c.position)))
    [(counted,)] = view.tables.rows(last_block_end(view))
    rows: list[Mapping[Any, str]] = [*stored, *dice_rows(view.records(counted))]
    # Where a block ends depends on the secrets, so it must not show in the order.
    return sorted(rows, key=lambda row: (row["audience"] != TABLE, row["audience"]))


def _throws(view: View) -> Throws:
    def of_kind(kind: str, *columns: ColumnElement[Any]) -> Any:
        query = select(*columns).where(seen(view, links), links.c.kind == kind)
        return view.tables.rows(query.order_by(links.c.position))

    return Throws(
        dict(of_kind("undo", links.c.target, links.c.position)),
        {target for (target,) in of_kind("restate", links.c.target)},
        dict(of_kind("reroll", links.c.entry, links.c.roll)),
    )
