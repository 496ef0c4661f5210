"""Folds a stretch of the campaign, and decides each of its entries again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.deciding import decide_again, is_as_recorded
from edad.ledger.entries.events import IMPORTED_ROLL, STRIKING
from edad.ledger.entries.history import Entry
from edad.ledger.entries.ids import locate
from edad.ledger.entries.timeline import Timeline, fold
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Stream

_STRIKING = frozenset(STRIKING)
_KIND = attrgetter("kind")


def entries_forward(stream: Stream, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
    """As they were written."""
    for id, group in groupby(stream.forward(after, upto), attrgetter("entry")):
        entry = Entry(id, after + 1, after, [])
        for record in group:
            if record.kind == IMPORTED_ROLL:
                entry.imported = True
            else:
                entry.records.append(record)
        after = entry.last = record.position
        yield entry


class Refolding:
    """`state` is the GM's, as it was known after the last entry taken.

    It starts after a position, and uses no stored snapshot that is later than `trusted`.
    """

    def __init__(self, stream: Stream, after: int, trusted: int) -> None:
        self.timeline = Timeline(stream)
        self.timeline.snapshots.detach(trusted)
        self.state: State = self.timeline.state(GM, after)

    def take(self, entry: Entry) -> Message | None:
        """Moves on by the record, and says how today's rules would have decided otherwise."""
        command = entry.header.to_command()
        decided = command.decided_again and not entry.imported
        if not _STRIKING.isdisjoint(map(_KIND, entry.records)):
            difference = self._take_correction(entry, decided)
        elif not decided:
            difference = None
            fold(self.state, entry.records, GM)
        # When the events are the same, deciding has already applied them.
        elif difference := _difference(self.state, entry, command):
            self.state = self.timeline.state(GM, entry.last)
        self.timeline.note(GM, entry.records[-1], self.state)
        return difference

    def known_by(self, viewer: Audience, entry: Entry) -> State:
        """A viewer's state after the last entry taken."""
        if viewer == GM:
            return self.state
        state = self.timeline.state(viewer, entry.last)
        self.timeline.note(viewer, entry.records[-1], state)
        return state

    def _take_correction(self, entry: Entry, decided: bool) -> Message | None:
        """The cost is decided in the entry's own place, and each new outcome in the old one's."""
        restated, moved_on = None, None
        for target in entry.targets:
            old = self._as_restated(target, entry)
            state = self.timeline.state(GM, old.first - 1, known=entry.last)
            if restated := _difference(state, old):
                break
            # A reroll mostly comes straight after its roll, which saves loading a second state.
            moved_on = state if old.last + 1 == entry.first and not entry.is_undo else None
        difference = None
        if decided:
            self.state = moved_on or self.timeline.state(GM, entry.first - 1, known=entry.last)
            difference = _difference(self.state, entry)
        if difference or not decided:
            self.state = self.timeline.state(GM, entry.last)
        return difference or restated

    def _as_restated(self, target: EntryId, by: Entry) -> Entry:
        stream = self.timeline.stream
        _, first, last = locate(stream, target, near=by.first)
        return replace(next(entries_forward(stream, first - 1, last)), restated_by=[by])


def _difference(state: State, entry: Entry, command: Command | None = None) -> Message | None:
    try:
        again = decide_again(state, entry, command=command)
    except Refusal as refusal:
        return Message("audit.refused-today", cause=refusal.message)
    if is_as_recorded(again, entry):
        return None
    return Message("audit.other-outcome", version=entry.header.version)
