"""Holds the snapshots and the read tables against the events that they were made from."""

from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

from sqlalchemy import select

from edad.ledger.core.audience import Audience
from edad.ledger.core.names import EntryId
from edad.ledger.entries.history import Entry
from edad.ledger.entries.ids import number_of
from edad.ledger.entries.timeline import Timeline
from edad.ledger.messages import Message
from edad.ledger.store.snapshots import load_state
from edad.ledger.store.stream import Stream
from edad.projections.tables.rows import Rows
from edad.projections.tables.store import ReadTables
from edad.projections.trust.findings import Finding
from edad.projections.trust.refolding import Refolding


class StoredSnapshots:
    """Those after a position. Up to `trusted`, they have been found to agree."""

    def __init__(self, stream: Stream, after: int, trusted: int) -> None:
        self._stream = stream
        self._trusted = trusted
        self._viewers: dict[int, list[Audience]] = {}
        query = "SELECT viewer, position FROM snapshots WHERE position > ? AND position <= ?"
        for viewer, position in stream.database.query(query, (after, stream.head)):
            if isinstance(viewer, str) and isinstance(position, int):
                self._viewers.setdefault(position, []).append(Audience(viewer))

    def agree(self, entry: Entry, refolding: Refolding) -> bool:
        # Only a forged one lies within an entry, and it would be used all the same.
        within = self._viewers.keys() & range(entry.first, entry.last + 1)
        viewers = {viewer for position in within for viewer in self._viewers[position]}
        return all(self._agrees(viewer, entry, refolding) for viewer in viewers)

    def _agrees(self, viewer: Audience, entry: Entry, refolding: Refolding) -> bool:
        timeline = Timeline(self._stream)
        snapshot = timeline.snapshots.latest(viewer, entry.last)
        if snapshot.position < entry.first:
            # Its checksum fails, so it is never used.
            return True
        stored, refolded = timeline.state(viewer, entry.last), refolding.known_by(viewer, entry)
        trusted = load_state(timeline.snapshots.latest(viewer, self._trusted).state)
        is_numbered = snapshot.number == number_of(entry.id)
        return is_numbered and stored.is_same_as(refolded, trusted.shelf)


def table_faults(tables: ReadTables, expected: Rows, after: int, upto: int) -> Iterator[Finding]:
    """The first disagreement in each table, among the rows of a stretch."""
    for table, rows in expected.items():
        within = table.c.position <= upto
        query = select(table).where(within & (table.c.position > after) if after else within)
        found = Counter(map(tuple, tables.rows(query)))
        wanted = Counter(map(itemgetter(*table.c.keys()), rows))
        if found.items() != wanted.items():
            first = min((wanted - found) + (found - wanted), key=itemgetter(0))
            yield Finding(EntryId(str(first[1])), Message("audit.table-differs", table=table.name))
