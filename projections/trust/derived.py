"""Holds the snapshots and the read tables against the events that they were made from."""

from collections import Counter
from collections.abc import Callable, Iterator

from sqlalchemy import select

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import Audience
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.timeline import Timeline
from edad.ledger.messages import Message
from edad.projections.tables.rows import batches
from edad.projections.tables.store import read_tables
from edad.projections.trust.findings import Finding


def snapshot_places(campaign: Campaign) -> dict[int, list[Audience]]:
    """The viewers who have a stored snapshot, by position."""
    places: dict[int, list[Audience]] = {}
    for viewer, position in campaign.database.query("SELECT viewer, position FROM snapshots"):
        if isinstance(viewer, str) and isinstance(position, int):
            places.setdefault(position, []).append(Audience(viewer))
    return places


def snapshot_agrees(campaign: Campaign, viewer: Audience, position: int, refolded: State) -> bool:
    """One whose checksum fails is never used, so it is no fault. A forged one would be used."""
    return Timeline(campaign.stream).state(viewer, position) == refolded


def check_tables(campaign: Campaign, progress: Callable[[int], None]) -> Iterator[Finding]:
    """The first disagreement in each table."""
    tables, after, faulty = read_tables(campaign), 0, set()
    for last, expected in batches(campaign.stream, 0, campaign.stream.head):
        for table, rows in expected.items():
            within = table.c.position <= last.position
            query = select(table).where(within & (table.c.position > after) if after else within)
            found = Counter(map(tuple, tables.rows(query)))
            wanted = Counter(tuple(row[column.name] for column in table.c) for row in rows)
            if found != wanted and table not in faulty:
                faulty.add(table)
                first = min((wanted - found) + (found - wanted), key=lambda row: row[0])
                yield Finding(
                    EntryId(str(first[1])), Message("audit.table-differs", table=table.name)
                )
        progress(after := last.position)
