"""Folds records into states.

The state at P folds the entries up to P, less those struck out by corrections up to P. A new
outcome folds in the place of the old one, and its cost in its own.

A player's state is the table's until something is for them alone, and shares its snapshots.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby, takewhile
from operator import attrgetter

from edad.ledger.core.audience import GM, TABLE, Audience, player_name, sees
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.corrections import Corrections, RecentCorrections, horizon_of
from edad.ledger.entries.events import (
    IMPORTED_ROLL,
    STRIKING,
    EntryRecorded,
)
from edad.ledger.entries.history import History
from edad.ledger.entries.ids import number_of
from edad.ledger.store.record import Record
from edad.ledger.store.snapshots import KEPT_EVERY, STRETCHES, Snapshot, Snapshots, load_state
from edad.ledger.store.stream import Stream
from edad.ledger.store.types import changes_state


def fold(state: State, records: Iterable[Record], viewer: Audience) -> State:
    for record in records:
        if viewer == GM or (audience := record.audience) in (TABLE, viewer):
            if changes_state(record.type):
                record.event.apply(state)
        elif viewer == TABLE and audience != GM and _may_matter(record):
            state.apart[audience] = None
    return state


def _may_matter(record: Record) -> bool:
    return changes_state(record.type) or record.kind in STRIKING


def _entries(records: Iterable[Record]) -> Iterator[list[Record]]:
    """The records of each, but for imported rolls and the outcomes of others."""
    for _, group in groupby(records, attrgetter("entry")):
        if own := [r for r in group if not r.replaces and r.kind != IMPORTED_ROLL]:
            yield own


def _next_look(position: int, upto: int) -> int:
    """A long fold leaves snapshots on its way, and closer ones near its end for the next undo."""
    near_end = (upto - length for length in STRETCHES if upto - position > 2 * length + 100)
    return min([position + KEPT_EVERY, *near_end])


@dataclass(slots=True)
class _Fold:
    """A viewer's state on its way, from the snapshot at `start`."""

    viewer: Audience
    start: int
    state: State
    corrections: Corrections
    next_look: int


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
        return self._states([viewer], upto, known or upto)[0]

    def preparing(self) -> Iterator[int]:
        """Leaves snapshots for every viewer, so that nobody's first view folds the whole record.

        It pauses at the end of each entry, and gives its position. After the last one, it goes
        back for the players who know more than the table.
        """
        stored = self.stream.stored
        _, table = folds = self._folds([GM, TABLE], stored, stored)
        yield from self._folding(folds, self.stream.forward, stored)
        for one in folds:
            number = number_of(self.stream.at(stored).entry)
            self.snapshots.save_head(one.viewer, stored, number, one.state)
        if table.state.apart:
            self._states(map(Audience, table.state.apart), stored, stored)

    def load(self, viewer: Audience, snapshot: Snapshot) -> State:
        state = self.snapshots.load(snapshot, lambda: self.state(viewer, snapshot.position))
        if viewer != TABLE:
            state.apart.clear()
        return state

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
    ) -> Iterator[tuple[Record, list[Record]]]:
        """For each entry that stands: its last record, and the records of its current outcome."""
        for own in _entries(self.stream.watched(after, upto)):
            if outcome := self._outcome(own, corrections):
                yield own[-1], outcome

    def note(self, viewer: Audience, last: Record, state: State) -> None:
        """Offers the state as known at the end of an entry, for later folds to start from."""
        if self.snapshots.is_due(viewer, last.position):
            self.snapshots.offer(viewer, last.position, number_of(last.entry), state)

    def _states(self, viewers: Iterable[Audience], upto: int, known: int) -> list[State]:
        folds = self._folds(viewers, upto, known)
        for _ in self._folding(folds, self.stream.watched, upto):
            pass
        return [one.state for one in folds]

    def _folds(self, viewers: Iterable[Audience], upto: int, known: int) -> list[_Fold]:
        horizon = self._horizon(upto, known)
        return [self._begin(viewer, upto, horizon) for viewer in viewers]

    def _folding(
        self, folds: list[_Fold], read: Callable[[int, int], Iterable[Record]], upto: int
    ) -> Iterator[int]:
        """In one reading, as most of a fold's time goes to checking and decoding its records."""
        for own in _entries(read(min(one.start for one in folds), upto)):
            last = own[-1]
            for one in folds:
                if last.position > one.start and (outcome := self._outcome(own, one.corrections)):
                    fold(one.state, outcome, one.viewer)
                    if last.position >= one.next_look and last.kind == kind_of(EntryRecorded):
                        self._keep(one, last, upto)
            yield last.position

    def _begin(self, viewer: Audience, upto: int, horizon: int) -> _Fold:
        """From the latest snapshot that no correction reaches across."""
        snapshot = self._latest(viewer, upto)
        while True:
            start = snapshot.position
            corrections = self._corrections(viewer).covering(start, horizon)
            earliest = corrections.earliest(after=start)
            if earliest is None or earliest > snapshot.number:
                state = self.load(viewer, snapshot)
                return _Fold(viewer, start, state, corrections, _next_look(start, upto))
            snapshot = self._latest(viewer, start, earliest)

    def _latest(self, viewer: Audience, upto: int, before_number: int | None = None) -> Snapshot:
        own = self.snapshots.latest(viewer, upto, before_number)
        while player_name(viewer) and upto > own.position:
            shared = self.snapshots.latest(TABLE, upto, before_number)
            if shared.position > own.position and viewer not in load_state(shared.state).apart:
                return shared
            upto = shared.position - 1
        return own

    def _step(self, state: State, viewer: Audience, records: list[Record]) -> State:
        if not records:
            return state
        if any(r.kind in STRIKING and sees(viewer, r.audience) for r in records):
            state = self.state(viewer, records[-1].position)
        else:
            fold(state, records, viewer)
        self.note(viewer, records[-1], state)
        return state

    def _outcome(self, own: list[Record], corrections: Corrections) -> list[Record]:
        """The present one of the entry with these records. An undone entry has none."""
        target = own[0].entry
        if (writer := corrections.writer(target)) in (target, None):
            return own if writer else []
        position, _ = corrections.restatements(target)[-1]
        rest = takewhile(lambda record: record.entry == writer, self.stream.forward(position))
        return [record for record in rest if record.replaces == target]

    def _horizon(self, upto: int, known: int) -> int:
        """How far corrections are read. A short stretch is quicker to read than to search."""
        if upto == 0:
            return 0
        if known - upto <= KEPT_EVERY:
            return known
        return min(known, horizon_of(self.stream, upto))

    def _keep(self, one: _Fold, last: Record, upto: int) -> None:
        """Saves a snapshot in the course of a long fold, unless a later correction crosses it."""
        number = number_of(last.entry)
        earliest = one.corrections.earliest(after=last.position)
        if earliest is not None and earliest <= number:
            one.next_look = last.position + 50
        else:
            self.snapshots.offer(one.viewer, last.position, number, one.state)
            one.next_look = _next_look(last.position, upto)
