"""The rows that sum up a block of entries: its words, its dice and its length."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import dropwhile
from operator import attrgetter
from typing import Any

from sqlalchemy import Table

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream
from edad.projections.tables import schema
from edad.projections.tables.dice import dice_rows
from edad.projections.tables.words import BlockWords

# A block ends with each entry that reaches a multiple of this position.
BLOCK = 400


class Blocks:
    """Give it each record after a position, and ask for `rows` at the end of each entry."""

    def __init__(self, stream: Stream, after: int) -> None:
        self._stream = stream
        self._is_resumed = True
        self._begin(after)

    def take(self, record: Record) -> Record:
        self._words.take(record)
        if record.kind.startswith("dice."):
            self._rolls.append(record)
        self._events[record.entry, record.audience] += 1
        return record

    def rows(self, upto: int) -> list[tuple[Table, dict[str, Any]]]:
        if upto // BLOCK == self._after // BLOCK:
            return []
        earlier = [*map(self.take, self._begun_before())] if self._is_resumed else []
        where = {"position": upto, "start": self._after - len(earlier) + 1}
        rows = [(schema.words, where | row) for row in self._words.rows()]
        rolls = sorted(self._rolls, key=attrgetter("position"))
        rows += ((schema.dice, where | row) for row in dice_rows(rolls))
        rows += ((schema.counts, where | row) for row in self._counts())
        self._is_resumed = False
        self._begin(upto)
        return rows

    def _begin(self, after: int) -> None:
        self._after = after
        self._words = BlockWords(self._stream)
        self._rolls: list[Record] = []
        self._events: Counter[tuple[str, str]] = Counter()

    def _counts(self) -> Iterator[dict[str, Any]]:
        """A player's add to the table's. The GM's entries are all of them."""
        entries: defaultdict[str, set[str]] = defaultdict(set)
        events: Counter[str] = Counter()
        for (entry, audience), count in self._events.items():
            entries[GM].add(entry)
            if audience == TABLE or (entry, TABLE) not in self._events:
                entries[audience].add(entry)
            events[audience] += count
        for audience in sorted({GM, *events}):
            own = {"entries": len(entries[audience]), "events": events[audience]}
            yield {"audience": audience, **own}

    def _begun_before(self) -> list[Record]:
        """The part of the first block that an earlier catching up went through."""
        if not (multiple := self._after - self._after % BLOCK):
            return list(self._stream.forward(0, self._after))
        closing, *later = self._stream.forward(multiple - 1, self._after)
        return list(dropwhile(lambda record: record.entry == closing.entry, later))
