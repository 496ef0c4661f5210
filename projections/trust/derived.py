"""Holds the snapshots and the read tables against the events that they were made from."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from sqlalchemy import Table, select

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
        query = "SELECT position, viewer FROM snapshots WHERE position > ? AND position <= ?"
        rows = stream.database.query(query, (after, stream.head))
        sound = [
            (at, Audience(who)) for at, who in rows if isinstance(at, int) and isinstance(who, str)
        ]
        self._later = sorted(sound, reverse=True)

    def agree(self, entry: Entry, refolding: Refolding) -> bool:
        """Give it each entry in turn."""
        # Only a forged one lies within an entry, and it would be used all the same.
        viewers = set()
        while self._later and self._later[-1][0] <= entry.last:
            viewers.add(self._later.pop()[1])
        return not viewers or all(self._agrees(viewer, entry, refolding) for viewer in viewers)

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


class StoredTables:
    """Give it the rows that the events give, from a position on."""

    def __init__(self, tables: ReadTables, after: int) -> None:
        self._tables = tables
        self.after = after
        self._wanted: defaultdict[Table, list[tuple[Any, ...]]] = defaultdict(list)

    def expect(self, rows: Rows) -> None:
        for table, own in rows.items():
            self._wanted[table] += own

    def faults(self, upto: int) -> Iterator[Finding]:
        """The first disagreement in each table, since it was last asked."""
        for table, wanted in self._wanted.items():
            query = select(table).where(table.c.position <= upto)
            query = query.where(table.c.position > self.after) if self.after else query
            found = [*map(tuple, self._tables.rows(query))]
            # They mostly come in the order in which they were made, which spares counting them.
            if found != wanted and (odd := _unmatched(Counter(found), Counter(wanted))):
                first = min(odd, key=itemgetter(0))
                message = Message("audit.table-differs", table=table.name)
                # The row of a block belongs to no entry.
                yield Finding(EntryId(str(first[1])) if "entry" in table.c else None, message)
        self._wanted.clear()
        self.after = upto


def _unmatched(one: Counter[Any], other: Counter[Any]) -> Counter[Any]:
    return (one - other) + (other - one)
