"""Recent entries as they now stand, for the commands that look back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from typing import TypeVar

from edad.ledger.core.audience import Audience, widest
from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.entries.events import (
    BOOKKEEPING,
    IMPORTED_ROLL,
    EntryRecorded,
    EntryRestated,
    EntryUndone,
    RollRerolled,
)
from edad.ledger.entries.ids import locate
from edad.ledger.entries.timeline import REACH
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream

E = TypeVar("E", bound=Event)


def events_in(records: list[Record], kind: type[E]) -> list[E]:
    wanted = kind_of(kind)
    found = (record.event for record in records if record.kind == wanted)
    return [event for event in found if isinstance(event, kind)]


@dataclass
class Entry:
    id: EntryId
    first: int
    last: int
    # As it was written, less any imported rolls, of which there may be very many.
    records: list[Record]
    imported: bool = False
    undone_by: EntryId | None = None
    # The later entries that stand and restate this one, oldest first.
    restated_by: list["Entry"] = field(default_factory=list)

    @property
    def outcomes(self) -> list[list[Record]]:
        """Its first outcome, then each one that superseded it."""
        writers = (self, *self.restated_by)
        return [[r for r in writer.records if r.place == self.id] for writer in writers]

    @property
    def outcome(self) -> list[Record]:
        return self.outcomes[-1]

    @property
    def header(self) -> EntryRecorded:
        if not (found := events_in(self.outcome, EntryRecorded)):
            raise Refusal("store.damaged", position=self.last)
        return found[-1]

    @property
    def audience(self) -> Audience:
        return widest(record.audience for record in self.records)

    @property
    def targets(self) -> list[EntryId]:
        """The entries that this one restates."""
        return [event.target for event in events_in(self.records, EntryRestated)]

    @property
    def reroll(self) -> RollRerolled | None:
        return next(iter(events_in(self.records, RollRerolled)), None)

    @property
    def is_undo(self) -> bool:
        return bool(events_in(self.records, EntryUndone))


def decided_events(outcome: list[Record]) -> list[tuple[Audience, Event]]:
    """The part of an outcome that deciding it again should give."""
    return [(r.audience, r.event) for r in outcome if r.kind not in BOOKKEEPING]


def entries_backward(stream: Stream, upto: int | None = None) -> Iterator[Entry]:
    """Going backward meets each correction before the entry that it strikes."""
    undone: dict[EntryId, EntryId] = {}
    restating: dict[EntryId, list[Entry]] = {}
    last = stream.head if upto is None else upto
    for id, group in groupby(stream.backward(upto), attrgetter("entry")):
        entry = Entry(id, last, last, [], False, undone.pop(id, None), restating.pop(id, []))
        for record in group:
            entry.first = record.position
            if record.kind == IMPORTED_ROLL:
                entry.imported = True
            else:
                entry.records.append(record)
        entry.records.reverse()
        for event in events_in(entry.records, EntryUndone):
            undone[event.target] = id
        if not entry.undone_by:
            for target in entry.targets:
                restating.setdefault(target, []).insert(0, entry)
        last = entry.first - 1
        yield entry


class History:
    """The entries within reach of a correction, read only as far back as is needed."""

    def __init__(self, stream: Stream, upto: int | None = None) -> None:
        self.stream = stream
        self._upto = upto
        self._unread = islice(entries_backward(stream, upto), REACH)
        self._read: list[Entry] = []

    def __iter__(self) -> Iterator[Entry]:
        """Latest first."""
        index = 0
        while True:
            if index == len(self._read):
                if (entry := next(self._unread, None)) is None:
                    return
                self._read.append(entry)
            yield self._read[index]
            index += 1

    def standing(self) -> Iterator[Entry]:
        return (entry for entry in self if not entry.undone_by)

    def entry(self, text: str) -> Entry:
        id, first, last = locate(self.stream, text, self._upto)
        if found := next((entry for entry in self if entry.id == id), None):
            return found
        # An import can be taken back however old it is.
        if any(record.kind == IMPORTED_ROLL for record in self.stream.forward(first - 1, last)):
            return next(entry for entry in entries_backward(self.stream) if entry.id == id)
        raise Refusal("entry.out-of-reach", entry=id, reach=REACH)

    def since(self, entry: Entry) -> list[Entry]:
        """The later entries that stand, oldest first."""
        later = []
        for other in self:
            if other.last <= entry.last:
                break
            if not other.undone_by:
                later.append(other)
        return later[::-1]
