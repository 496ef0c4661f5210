"""The log: each entry that a viewer may see, told in words, with what became of it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice
from operator import attrgetter

from sqlalchemy import select

from edad.ledger.core.audience import GM, TABLE, Audience, widest
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import IMPORTED_ROLL
from edad.ledger.messages import Joined, Message
from edad.ledger.store.record import Record
from edad.projections.narration.narrator import Narrator, audience_mark, known_in
from edad.projections.story.chapters import Chapter
from edad.projections.story.namings import Namings
from edad.projections.story.revealed import Revealed
from edad.projections.tables import schema
from edad.projections.tables.kinds import KINDS, EntryKinds, read_spans
from edad.projections.tables.queries import is_undone, last_block_end, seen, standing
from edad.projections.view import View

_PAGE = 200
_LONGEST_QUOTED = 50
# Says from an entry's records whether to tell it, as telling takes ten times as long as reading.
Sieve = Callable[[list[Record]], bool]


def _all(records: list[Record]) -> bool:
    return True


@dataclass
class LogEntry:
    entry: EntryId
    # Those that the viewer may see, less any imported rolls.
    records: list[Record]
    lines: list[Joined]
    narrator: Narrator
    # The later entries that stand and bear on it, by kind: undo, reroll, restate, amend, reveal.
    links: dict[str, list[str]] = field(default_factory=dict)
    # An import may hold very many rolls, so each call reads them again, and tells each apart.
    imported: Callable[[], Iterator["LogEntry"]] | None = None

    def imported_rolls(self) -> Iterator["LogEntry"]:
        """None once the import is undone, which is the remedy for one that showed a secret."""
        return self.imported() if self.imported and not self.undone else iter(())

    def parts(self) -> Iterator["LogEntry"]:
        return chain([self], self.imported_rolls())

    @property
    def audience(self) -> Audience:
        return widest(record.audience for record in self.records)

    @property
    def time(self) -> str:
        return self.records[0].time

    @property
    def undone(self) -> bool:
        return "undo" in self.links

    @property
    def amended_by(self) -> list[str]:
        return self.links.get("amended", [])

    @property
    def holds_secrets(self) -> bool:
        """Whether its words tell more than the table knows."""
        return any(audience != TABLE for audience, _ in self.narrator.events)

    @property
    def kinds(self) -> set[str]:
        """Those of its events."""
        own = {record.kind for record in self.records}
        return own | {IMPORTED_ROLL} if self.imported else own

    def is_of(self, kind: str) -> bool:
        return any(one.startswith(KINDS[kind]) for one in self.kinds)

    def is_listed_as(self, kind: str) -> bool:
        """A reroll is stored as a correction is, but mends no slip."""
        rerolls = (r for r in self.records if r.kind in KINDS["reroll"] and not r.replaces)
        return self.is_of(kind) and not (kind == "correction" and any(rerolls))

    def marks(self) -> list[Message]:
        """Who it was for, and what became of it."""
        found = [audience_mark(self.audience)] if self.audience != TABLE else []
        rerolls = self.links.get("reroll", [])
        for kind in ("undo", "reroll", "restate", "amend", "reveal") if self.links else ():
            by = [e for e in self.links.get(kind, ()) if kind != "restate" or e not in rerolls]
            if by:
                found.append(Message(f"told.fate.{kind}", entries=by))
        return found

    def to_json(self) -> dict[str, object]:
        lines: list[Joined] = []
        records: list[Record] = []
        for part in self.parts():
            lines += part.lines
            records += part.records
        records.sort(key=attrgetter("position"))
        return {
            "entry": self.entry,
            "time": self.time,
            "audience": self.audience,
            "text": Joined(lines, "\n"),
            "undone": self.undone,
            "amended_by": self.amended_by,
            "events": [json.loads(record.to_json()) for record in records],
        }


class Log:
    def __init__(self, view: View) -> None:
        self.view = view
        self.revealed = Revealed(view)
        self._namings = Namings(view)

    def forward(
        self, after: int = 0, upto: int | None = None, sieve: Sieve = _all
    ) -> Iterator[LogEntry]:
        return self._told(self.view.records(after, upto), sieve, _PAGE)

    def backward(
        self, after: int = 0, upto: int | None = None, sieve: Sieve = _all
    ) -> Iterator[LogEntry]:
        return self._told(self.view.records_backward(after, upto), sieve, page=20)

    def of_kind(
        self, kind: str, after: int, upto: int, sieve: Sieve, *, backward: bool
    ) -> Iterator[LogEntry]:
        spans = _spans_of(self.view, kind, after, upto, backward=backward)
        records = chain.from_iterable(self.view.records(first - 1, last) for first, last in spans)
        return self._told(records, sieve, 20 if backward else _PAGE)

    def entry(self, id: str, near: int | None = None) -> LogEntry:
        _, first, last = self.view.locate(id, near)
        return next(self.forward(first - 1, last))

    def recaps(self, sessions: Iterable[Chapter], upto: int) -> list[LogEntry]:
        """The notes added to these sessions after a position."""
        notes = schema.notes
        numbers = [session.number for session in sessions]
        query = standing(self.view, notes, notes.c.session.in_(numbers), notes.c.start > upto)
        return [self.entry(row.entry, row.position) for row in self.view.tables.rows(query)]

    def amending(self, after: int, upto: int) -> list[LogEntry]:
        """The entries after a stretch that undo, correct or make good one within it."""
        view, links = self.view, schema.links
        query = select(links).where(seen(view, links), links.c.position > upto)
        rows = view.tables.rows(query.order_by(links.c.position))
        within = {record.entry for record in view.records(after, upto)} if rows else set()
        later = {row.entry: row.position for row in rows if row.target in within}
        return [self.entry(entry, position) for entry, position in later.items()]

    def tell(self, records: list[Record], now: State | None = None) -> LogEntry:
        """One entry, without its links. With `now`, it gives balances."""
        position = records[-1].position

        def recall(entry: EntryId) -> list[Joined]:
            _, first, last = self.view.locate(entry, near=position)
            quoted = self.view.records(first - 1, min(last, first + _LONGEST_QUOTED))
            return next(self._gathered(quoted)).lines

        def knows(who: str) -> bool:
            view = self.view
            return view.viewer == GM or self.revealed.opens(records) or known_in(view.state)(who)

        events = self.revealed.events(records)
        narrator = Narrator(events, self.view.system, self.namer(position), now, recall, knows)
        return LogEntry(records[0].entry, records, narrator.lines(), narrator)

    def link(self, entries: list[LogEntry]) -> None:
        view, links = self.view, schema.links
        for start in range(0, len(entries), _PAGE):
            by_id = {entry.entry: entry for entry in entries[start : start + _PAGE]}
            query = select(links).where(
                seen(view, links), links.c.target.in_(by_id), ~is_undone(view, links.c.entry)
            )
            for row in view.tables.rows(query.order_by(links.c.position)):
                found = by_id[row.target].links
                found.setdefault(row.kind, []).append(row.entry)
                if row.kind in ("restate", "amend") and row.entry not in found.get("amended", ()):
                    found.setdefault("amended", []).append(row.entry)

    def namer(self, position: int) -> Callable[[str], str]:
        return partial(self._namings.name, position)

    def _gathered(self, records: Iterable[Record], sieve: Sieve = _all) -> Iterator[LogEntry]:
        """Each entry, from records in either order. An import passes any sieve."""
        for _, group in groupby(records, attrgetter("entry")):
            own: list[Record] = []
            first, last = self.view.position, 0
            for record in group:
                if record.kind == IMPORTED_ROLL:
                    first, last = min(first, record.position), max(last, record.position)
                else:
                    own.append(record)
            if last or sieve(own):
                entry = self.tell(sorted(own, key=attrgetter("position")))
                entry.imported = partial(self._each, first - 1, last) if last else None
                yield entry

    def _each(self, after: int, upto: int) -> Iterator[LogEntry]:
        return (self.tell([record]) for record in self.view.records(after, upto))

    def _told(self, records: Iterable[Record], sieve: Sieve, page: int) -> Iterator[LogEntry]:
        told = self._gathered(records, sieve)
        while entries := list(islice(told, page)):
            self.link(entries)
            yield from entries


def _spans_of(
    view: View, kind: str, after: int, upto: int, *, backward: bool
) -> Iterator[tuple[int, int]]:
    """The first and the last position of each entry of a kind, in a stretch."""
    kinds, [(counted,)] = schema.kinds, view.tables.rows(last_block_end(view))
    inside = (kinds.c.position > after, kinds.c.start <= upto)
    query = select(kinds.c.position, kinds.c.spans).where(seen(view, kinds), *inside)
    blocks = defaultdict(list)
    for position, spans in view.tables.rows(query.where(kinds.c.kind == kind)):
        blocks[position].append(spans)
    latest = EntryKinds()
    latest.take(list(view.records(max(counted, after), upto)))
    blocks[view.position + 1] = [row["spans"] for row in latest.rows() if row["kind"] == kind]
    for _, listed in sorted(blocks.items(), reverse=backward):
        spans = {span for one in listed for span in read_spans(one) if after < span[0] <= upto}
        yield from sorted(spans, reverse=backward)
