"""Folds records into states.

The state at P folds the entries up to P, less those struck out by corrections up to P. A new
outcome folds in the place of the old one, and its cost in its own.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import groupby, takewhile
from operator import attrgetter

from edad.ledger.core.audience import GM, Audience, sees
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.corrections import REACH, Corrections, RecentCorrections
from edad.ledger.entries.events import (
    IMPORTED_ROLL,
    STRIKING,
    EntryRecorded,
)
from edad.ledger.entries.history import History
from edad.ledger.entries.ids import first_position, number_of
from edad.ledger.store.record import Record
from edad.ledger.store.snapshots import KEPT_EVERY, STRETCHES, Snapshot, Snapshots
from edad.ledger.store.stream import Stream


def fold(state: State, records: Iterable[Record], viewer: Audience) -> State:
    for record in records:
        if record.changes_state and (viewer == GM or sees(viewer, record.audience)):
            record.event.apply(state)
    return state


def _next_look(position: int, upto: int) -> int:
    """A long fold leaves snapshots on its way, and closer ones near its end for the next undo."""
    near_end = (upto - length for length in STRETCHES if upto - position > 2 * length + 100)
    return min([position + KEPT_EVERY, *near_end])


class Timeline:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.snapshots = Snapshots(stream)
        self._corrections = cache(partial(RecentCorrections, stream))
        self._history: History | None = None

    def history(self) -> History:
        """The recent entries as they now stand. It is kept from one command to the next."""
        if self._history is None or not self._history.catch_up():
            self._history = History(self.stream)
        return self._history

    def state(self, viewer: Audience, upto: int, known: int | None = None) -> State:
        """A fresh state at a position, with the corrections made up to `known` (by default, it)."""
        snapshot = self.snapshots.latest(viewer, upto)
        horizon = self._horizon(upto, known or upto)
        while True:
            corrections = self._corrections(viewer).covering(snapshot.position, horizon)
            earliest = corrections.earliest(after=snapshot.position)
            if earliest is None or earliest > snapshot.number:
                break
            snapshot = self.snapshots.latest(viewer, snapshot.position, earliest)
        state = self.load(viewer, snapshot)
        next_look = _next_look(snapshot.position, upto)
        for last, records in self.standing(snapshot.position, upto, corrections):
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
        self, after: int, upto: int, corrections: Corrections
    ) -> Iterator[tuple[Record, Iterable[Record]]]:
        """For each entry that stands: its last record, and the records of its current outcome."""
        for entry, group in groupby(self.stream.watched(after, upto), attrgetter("entry")):
            writer = corrections.writer(entry)
            if writer and (own := [r for r in group if not r.replaces and r.kind != IMPORTED_ROLL]):
                yield own[-1], own if writer == entry else self._outcome(entry, corrections)

    def note(self, viewer: Audience, last: Record, state: State) -> None:
        """Offers the state as known at the end of an entry, for later folds to start from."""
        if self.snapshots.is_due(viewer, last.position):
            self.snapshots.offer(viewer, last.position, number_of(last.entry), state)

    def _step(self, state: State, viewer: Audience, records: list[Record]) -> State:
        if not records:
            return state
        if any(r.kind in STRIKING and sees(viewer, r.audience) for r in records):
            state = self.state(viewer, records[-1].position)
        else:
            fold(state, records, viewer)
        self.note(viewer, records[-1], state)
        return state

    def _outcome(self, target: EntryId, corrections: Corrections) -> Iterator[Record]:
        position, entry = corrections.restatements(target)[-1]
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
