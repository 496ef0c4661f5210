"""Recent entries as they now stand, for the commands that look back."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby
from operator import attrgetter
from typing import TypeVar

from edad.ledger.core.audience import Audience, widest
from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.entries.corrections import REACH, Corrections, is_in
from edad.ledger.entries.events import (
    BOOKKEEPING,
    IMPORTED_ROLL,
    STRIKING,
    EntryRecorded,
    EntryRestated,
    EntryUndone,
    ReasonGiven,
    RollRerolled,
)
from edad.ledger.entries.ids import locate
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream

E = TypeVar("E", bound=Event)
# Further behind than this many records, a history is quicker to read anew.
_MOST_CAUGHT_UP = 200
_PLACE, _AUDIENCE = attrgetter("place"), attrgetter("audience")


def events_in(records: list[Record], kind: type[E]) -> list[E]:
    wanted = kind_of(kind)
    return [
        e for record in records if record.kind == wanted and isinstance(e := record.event, kind)
    ]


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
    # Not a cached property, whose lock would cost an audit more than the sorting does.
    _by_place: dict[EntryId, list[Record]] | None = field(default=None, init=False, compare=False)

    @property
    def outcomes(self) -> list[list[Record]]:
        """Its first outcome, then each one that superseded it."""
        return [writer._in_place_of(self.id) for writer in (self, *self.restated_by)]

    @property
    def outcome(self) -> list[Record]:
        return (self.restated_by[-1] if self.restated_by else self)._in_place_of(self.id)

    def _in_place_of(self, entry: EntryId) -> list[Record]:
        if self._by_place is None:
            self._by_place = {}
            for place, records in groupby(self.records, _PLACE):
                self._by_place.setdefault(place, []).extend(records)
        return self._by_place.get(entry, [])

    @property
    def header(self) -> EntryRecorded:
        for record in reversed(self.outcome):
            if isinstance(event := record.event, EntryRecorded):
                return event
        raise Refusal("store.damaged", position=self.last)

    @property
    def audience(self) -> Audience:
        return widest(map(_AUDIENCE, self.records))

    @property
    def targets(self) -> list[EntryId]:
        """The entries that this one restates."""
        return [event.target for event in events_in(self.records, EntryRestated)]

    @cached_property
    def reroll(self) -> RollRerolled | None:
        return next(iter(events_in(self.records, RollRerolled)), None)

    @cached_property
    def is_undo(self) -> bool:
        return bool(events_in(self.records, EntryUndone))

    @cached_property
    def only_corrects(self) -> bool:
        """Whether it strikes others, and does nothing in its own place, such as paying."""
        own = {record.kind for record in self.records if not record.replaces}
        idle = own <= {*BOOKKEEPING, kind_of(ReasonGiven)}
        return idle and not own.isdisjoint(STRIKING) and not self.reroll

    def check_stands(self) -> None:
        if self.undone_by:
            raise Refusal("entry.already-undone", entry=self.id, undo=self.undone_by)


def decided_events(outcome: list[Record]) -> list[tuple[Audience, Event]]:
    """The part of an outcome that deciding it again should give."""
    return [(r.audience, r.event) for r in outcome if r.kind not in BOOKKEEPING]


def _as_written(stream: Stream, upto: int, after: int = 0) -> Iterator[Entry]:
    """Latest first."""
    for id, group in groupby(stream.backward(upto, after), attrgetter("entry")):
        entry = Entry(id, upto, upto, [])
        for record in group:
            entry.first = record.position
            if record.kind == IMPORTED_ROLL:
                entry.imported = True
            else:
                entry.records.append(record)
        entry.records.reverse()
        upto = entry.first - 1
        yield entry


class _Fates:
    """Marks entries with what became of them, from the entries that it has been shown."""

    def __init__(self) -> None:
        self._corrections = Corrections()
        self._restating: dict[EntryId, Entry] = {}

    def show(self, entry: Entry) -> set[EntryId]:
        """Gives the entries whose fate this one changes."""
        if (changed := self._corrections.read(entry.records)) and entry.targets:
            self._restating[entry.id] = entry
        return changed

    def mark(self, entry: Entry) -> None:
        undo = self._corrections.undone.get(entry.id)
        entry.undone_by = undo.entry if undo else None
        restatements = self._corrections.restatements(entry.id)
        entry.restated_by = [self._restating[one.entry] for one in restatements]

    def backward(self, stream: Stream, upto: int) -> Iterator[Entry]:
        """Going backward meets each correction before the entry that it strikes."""
        for entry in _as_written(stream, upto):
            self.show(entry)
            self.mark(entry)
            yield entry


def entries_backward(stream: Stream, upto: int | None = None) -> Iterator[Entry]:
    return _Fates().backward(stream, stream.head if upto is None else upto)


class History:
    """The entries within reach of a correction, read only as far back as is needed."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self._last = stream.last
        self._fates = _Fates()
        self._unread = self._fates.backward(stream, stream.head)
        # Latest first.
        self._read: list[Entry] = []

    def catch_up(self) -> bool:
        """Takes in the entries made since. False when it has to be read anew."""
        stream, last = self.stream, self._last
        if not last or stream.head - last.position > _MOST_CAUGHT_UP or not is_in(stream, last):
            return False
        self._last = None
        newer = list(_as_written(stream, stream.head, last.position))
        changed = {id for entry in reversed(newer) for id in self._fates.show(entry)}
        self._read = [*newer, *self._read][:REACH]
        for entry in [entry for entry in self._read if entry.id in changed]:
            self._fates.mark(entry)
        self._last = stream.last
        return True

    def __iter__(self) -> Iterator[Entry]:
        """Latest first."""
        return chain.from_iterable(self._stretches())

    def standing(self) -> Iterator[Entry]:
        return (entry for entry in self if not entry.undone_by)

    def entry(self, text: str) -> Entry:
        if known := next((entry for entry in self._read if entry.id == text), None):
            return known
        id, first, last = locate(self.stream, text)
        if found := next((entry for entry in self if entry.id == id), None):
            return found
        # An import can be taken back however old it is.
        if any(record.kind == IMPORTED_ROLL for record in self.stream.forward(first - 1, last)):
            return next(entry for entry in entries_backward(self.stream) if entry.id == id)
        raise Refusal("entry.out-of-reach", entry=id, reach=REACH)

    def after(self, entry: Entry) -> list[Entry]:
        """Latest first, whether or not they stand."""
        return self._read[: bisect_left(self._read, -entry.last, key=lambda later: -later.last)]

    def since(self, entry: Entry) -> list[Entry]:
        """The later play that stands, oldest first. A correction is part of what it corrects."""
        later = reversed(self.after(entry))
        return [other for other in later if not (other.undone_by or other.only_corrects)]

    def _stretches(self) -> Iterator[list[Entry]]:
        given = 0
        while given < len(self._read) or (given < REACH and self._read_another()):
            stretch = self._read[given:]
            given += len(stretch)
            yield stretch

    def _read_another(self) -> bool:
        try:
            entry = next(self._unread, None)
        except BaseException:
            # The reader is spent, and would pass for the start of the campaign.
            self._last = None
            raise
        self._read += [entry] if entry else []
        return entry is not None
