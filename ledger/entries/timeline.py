"""Folds records into states.

The state at P folds the entries up to P, less those struck out by corrections up to P. A new
outcome folds in the place of the old one, and its cost in its own.
"""

import gc
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, groupby, takewhile
from operator import attrgetter, itemgetter

from edad.ledger.core.audience import GM, Audience, sees
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import (
    IMPORTED_ROLL,
    STRIKING,
    EntryRecorded,
    EntryRestated,
    EntryUndone,
)
from edad.ledger.entries.ids import first_position, number_of
from edad.ledger.store.record import Record
from edad.ledger.store.snapshots import KEPT_EVERY, STRETCHES, Snapshot, Snapshots
from edad.ledger.store.stream import Reader, Stream

# How many entries back a correction may reach.
REACH = 1000
_PAGE_END = 16


class Corrections:
    """What some stretch of the stream strikes out."""

    def __init__(self) -> None:
        self.undone: set[EntryId] = set()
        # By target: the position and entry of each restatement.
        self.restated: dict[EntryId, list[tuple[int, EntryId]]] = {}
        # The position of each correction, and the entry number that it reaches back to.
        self._reaches: list[tuple[int, int]] = []

    def read(self, markers: Iterable[Record], viewer: Audience) -> None:
        for record in markers:
            event = record.event
            if not sees(viewer, record.audience):
                continue
            if isinstance(event, EntryUndone):
                self.undone.add(event.target)
                if not event.imported:
                    self._reaches.append((record.position, number_of(event.target)))
            elif isinstance(event, EntryRestated):
                self.restated.setdefault(event.target, []).append((record.position, record.entry))
                self._reaches.append((record.position, number_of(event.target)))
        self._reaches.sort()

    def earliest(self, after: int = 0) -> int | None:
        """The oldest entry number struck by a correction that comes after a position."""
        later = self._reaches[bisect_right(self._reaches, after, key=itemgetter(0)) :]
        return min(map(itemgetter(1), later), default=None)

    def restatement(self, entry: EntryId) -> tuple[int, EntryId] | None:
        """The latest one that stands."""
        found = self.restated.get(entry)
        return max((r for r in found if r[1] not in self.undone), default=None) if found else None


def fold(state: State, records: Iterable[Record], viewer: Audience) -> State:
    for record in records:
        if record.changes_state and (viewer == GM or sees(viewer, record.audience)):
            record.event.apply(state)
    return state


def _next_look(position: int, upto: int) -> int:
    """A long fold leaves snapshots on its way, and closer ones near its end for the next undo."""
    near_end = (upto - length for length in STRETCHES if upto - position > 2 * length + 100)
    return min([position + KEPT_EVERY, *near_end])


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A fold makes no cycles, and looking for some would be a tenth of its time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


class Timeline:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.snapshots = Snapshots(stream)

    def state(self, viewer: Audience, upto: int, known: int | None = None) -> State:
        """A fresh state at a position, with the corrections made up to `known` (by default, it)."""
        corrections = Corrections()
        snapshot = self.snapshots.latest(viewer, upto)
        scanned = self._horizon(upto, known or upto)
        while True:
            corrections.read(self.stream.of_kinds(STRIKING, snapshot.position, scanned), viewer)
            earliest = corrections.earliest()
            if earliest is None or earliest > snapshot.number:
                break
            scanned = snapshot.position
            snapshot = self.snapshots.latest(viewer, snapshot.position, earliest)
        state = self.load(viewer, snapshot)
        next_look = _next_look(snapshot.position, upto)
        with _collector_paused():
            for last, records in self.standing(snapshot.position, upto, corrections, sift=True):
                fold(state, records, viewer)
                if last.position >= next_look and last.kind == kind_of(EntryRecorded):
                    kept = self._keep(viewer, last, state, corrections)
                    next_look = _next_look(last.position, upto) if kept else last.position + 50
        return state

    def load(self, viewer: Audience, snapshot: Snapshot) -> State:
        return self.snapshots.load(snapshot, lambda: self.state(viewer, snapshot.position))

    def advance(self, state: State, viewer: Audience, after: int, upto: int) -> State:
        """Brings a state forward: in place, unless a correction calls for a new fold."""
        if upto - after > KEPT_EVERY:
            return self.state(viewer, upto)
        return self._step(state, viewer, list(self.stream.forward(after, upto)))

    def walk(self, viewer: Audience, after: int, upto: int) -> Iterator[tuple[list[Record], State]]:
        """Each entry's records, and the state as it was known just after it.

        The state is one object that moves on, so take what you need from it before the next step.
        """
        state = self.state(viewer, after)
        for _, group in groupby(self.stream.forward(after, upto), attrgetter("entry")):
            records = list(group)
            state = self._step(state, viewer, records)
            yield records, state

    def standing(
        self, after: int, upto: int, corrections: Corrections, *, sift: bool = False
    ) -> Iterator[tuple[Record, Iterable[Record]]]:
        """For each entry that stands: its last record, and the records of its current outcome.

        With `sift`, most of the records that change no state are left out.
        """
        read = self._sifter(upto, corrections) if sift else None
        for entry, group in groupby(self.stream.watched(after, upto, read), attrgetter("entry")):
            if entry in corrections.undone:
                continue
            if own := [r for r in group if not r.replaces and r.kind != IMPORTED_ROLL]:
                restated = corrections.restatement(entry)
                yield own[-1], self._outcome(entry, *restated) if restated else own

    def note(self, viewer: Audience, last: Record, state: State) -> None:
        """Offers the state as known at the end of an entry, for later folds to start from."""
        if self.snapshots.is_due(viewer, last.position):
            self.snapshots.offer(viewer, last.position, number_of(last.entry), state)

    def _sifter(self, upto: int, corrections: Corrections) -> Reader:
        """A snapshot needs the end of an entry, so the end of each page is read whole."""
        # An outcome that changed nothing may have given way to one that does.
        restated = {entry.encode() for entry in corrections.restated}

        def read(after: int, end: int) -> Iterable[Record]:
            whole = after if upto - end <= STRETCHES[0] else max(after, end - _PAGE_END)
            sifted = self.stream.sifted(after, whole, restated)
            return chain(sifted, self.stream.forward(whole, end))

        return read

    def _step(self, state: State, viewer: Audience, records: list[Record]) -> State:
        if not records:
            return state
        if any(r.kind in STRIKING and sees(viewer, r.audience) for r in records):
            state = self.state(viewer, records[-1].position)
        else:
            fold(state, records, viewer)
        self.note(viewer, records[-1], state)
        return state

    def _outcome(self, target: EntryId, position: int, entry: EntryId) -> Iterator[Record]:
        rest = takewhile(lambda record: record.entry == entry, self.stream.forward(position))
        return (record for record in rest if record.replaces == target)

    def _horizon(self, upto: int, known: int) -> int:
        """The last position from which a correction can still reach `upto`."""
        if known - upto <= KEPT_EVERY or upto == 0:
            return known
        beyond = number_of(self.stream.at(upto).entry) + REACH + 2
        return min(known, first_position(self.stream, beyond) - 1)

    def _keep(self, viewer: Audience, last: Record, state: State, corrections: Corrections) -> bool:
        """Saves a snapshot in the course of a long fold, unless a later correction crosses it."""
        number = number_of(last.entry)
        earliest = corrections.earliest(after=last.position)
        if earliest is not None and earliest <= number:
            return False
        self.snapshots.offer(viewer, last.position, number, state)
        return True
