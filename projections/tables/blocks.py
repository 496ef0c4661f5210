"""The rows that sum up a block of entries: its words, dice, kinds, length and checksum."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice
from operator import attrgetter
from typing import Any

from sqlalchemy import Table

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream
from edad.projections.tables import schema
from edad.projections.tables.dice import dice_rows
from edad.projections.tables.kinds import EntryKinds
from edad.projections.tables.sums import BlockSums
from edad.projections.tables.words import BlockWords

# A block ends with each entry that reaches a multiple of this position.
BLOCK = 400
# An import may hold too many rolls to keep.
_MOST_HELD = 2 * BLOCK
_BlockRow = tuple[Table, dict[str, Any]]


class Blocks:
    """Add each record after a position to `held`, and ask for `rows` at the end of each entry."""

    def __init__(self, stream: Stream, after: int) -> None:
        self._stream = stream
        self._after = _start_of_block(stream, after)
        self.held: deque[Record] = deque(maxlen=_MOST_HELD)

    def rows(self, upto: int) -> list[_BlockRow]:
        after, held = self._after, self.held
        if upto // BLOCK == after // BLOCK:
            return []
        # One that is too long, or that an earlier catching up began, is read again.
        records = held if len(held) == upto - after else self._stream.forward(after, upto)
        where = {"position": upto, "start": after + 1}
        rows = [(table, where | row) for table, row in _rows(self._stream, after, records)]
        self._after = upto
        held.clear()
        return rows


def _start_of_block(stream: Stream, position: int) -> int:
    """The position before the block that is open after this one, which ends an entry."""
    if not (multiple := position - position % BLOCK):
        return 0
    closing, *later = stream.forward(multiple - 1, position)
    return position - len([*dropwhile(lambda record: record.entry == closing.entry, later)])


def _rows(stream: Stream, after: int, records: Iterable[Record]) -> Iterator[_BlockRow]:
    words, kinds, rolls = BlockWords(stream), EntryKinds(), list[Record]()
    sums = BlockSums(stream.at(after) if after else None)
    events: Counter[tuple[str, str]] = Counter()
    unread = iter(records)
    while some := list(islice(unread, _MOST_HELD)):
        words.take(some)
        kinds.take(some)
        sums.take(some)
        rolls += [record for record in some if record.kind.startswith("dice.")]
        events.update(map(attrgetter("entry", "audience"), some))
    yield from ((schema.words, row) for row in words.rows())
    yield from ((schema.kinds, row) for row in kinds.rows())
    yield from ((schema.sums, row) for row in sums.rows())
    yield from ((schema.dice, row) for row in dice_rows(rolls))
    yield from ((schema.counts, row) for row in _counts(events))


def _counts(seen: Counter[tuple[str, str]]) -> Iterator[dict[str, Any]]:
    """A player's add to the table's. The GM's entries are all of them."""
    entries: defaultdict[str, set[str]] = defaultdict(set)
    events: Counter[str] = Counter()
    for (entry, audience), count in seen.items():
        entries[GM].add(entry)
        if audience == TABLE or (entry, TABLE) not in seen:
            entries[audience].add(entry)
        events[audience] += count
    for audience in sorted({GM, *events}):
        own = {"entries": len(entries[audience]), "events": events[audience]}
        yield {"audience": audience, **own}
