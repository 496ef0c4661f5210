"""Which entries still stand, and which outcome of each. Every reader asks here."""

from bisect import bisect_right, insort
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple, Self

from edad.ledger.core.audience import GM, Audience, sees
from edad.ledger.core.names import EntryId
from edad.ledger.entries.events import STRIKING, EntryRestated, EntryUndone
from edad.ledger.entries.ids import first_position, number_of
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream

# How many entries back a correction may reach.
REACH = 1000


class Strike(NamedTuple):
    """Where an entry was undone or restated, and by which."""

    position: int
    entry: EntryId


class Corrections:
    """What some records strike out, as a viewer knows it. They may be read in any order."""

    def __init__(self, viewer: Audience = GM) -> None:
        self._viewer = viewer
        # Both by target.
        self.undone: dict[EntryId, Strike] = {}
        self.restated: dict[EntryId, list[Strike]] = {}
        # What each entry restates.
        self._targets: dict[EntryId, list[EntryId]] = {}
        # The position of each correction, and the entry number that it reaches back to.
        self._reaches: list[tuple[int, int]] = []

    @classmethod
    def between(cls, stream: Stream, after: int, upto: int, viewer: Audience = GM) -> Self:
        corrections = cls(viewer)
        corrections.read(stream.of_kinds(STRIKING, after, upto))
        return corrections

    def read(self, records: Iterable[Record]) -> set[EntryId]:
        """Gives the entries whose outcome these records change."""
        changed = set()
        for record in records:
            if record.kind not in STRIKING or not sees(self._viewer, record.audience):
                continue
            event, strike = record.event, Strike(record.position, record.entry)
            assert isinstance(event, EntryUndone | EntryRestated)
            changed.add(event.target)
            if isinstance(event, EntryRestated):
                insort(self.restated.setdefault(event.target, []), strike)
                self._targets.setdefault(record.entry, []).append(event.target)
            else:
                self.undone[event.target] = strike
                changed.update(self._targets.get(event.target, ()))
                if event.imported:
                    continue
            insort(self._reaches, (record.position, number_of(event.target)))
        return changed

    def earliest(self, after: int) -> int | None:
        """The oldest entry number struck by a correction that comes after a position."""
        later = self._reaches[bisect_right(self._reaches, after, key=itemgetter(0)) :]
        return min(map(itemgetter(1), later), default=None)

    def restatements(self, entry: EntryId) -> list[Strike]:
        """Those that stand, oldest first. The last one gives the entry its outcome."""
        return [one for one in self.restated.get(entry, ()) if one.entry not in self.undone]

    def writer(self, entry: EntryId) -> EntryId | None:
        """The entry that wrote this one's present outcome. An undone entry has none."""
        if entry in self.undone:
            return None
        if entry not in self.restated:
            return entry
        writers = (one.entry for one in reversed(self.restated[entry]))
        return next((writer for writer in writers if writer not in self.undone), entry)

    def stands(self, record: Record) -> bool:
        return self.writer(record.place) == record.entry

    def is_undone(self, record: Record) -> bool:
        """Whether its own entry was, or the one whose outcome it is part of."""
        return record.entry in self.undone or record.place in self.undone


class RecentCorrections:
    """Keeps what it last read, so that corrections in a row do not each read all the others."""

    def __init__(self, stream: Stream, viewer: Audience) -> None:
        self._stream = stream
        self._viewer = viewer
        self._held: tuple[Corrections, int, Record] | None = None

    def covering(self, after: int, upto: int) -> Corrections:
        """All those between two positions, and perhaps some earlier ones."""
        stream, held, self._held = self._stream, self._held, None
        if held and after <= held[2].position <= upto and is_in(stream, held[2]):
            corrections, start, last = held
            corrections.read(stream.of_kinds(STRIKING, after, start))
            corrections.read(stream.of_kinds(STRIKING, last.position, upto))
            after = min(after, start)
        else:
            corrections = Corrections.between(stream, after, upto, self._viewer)
        if upto:
            self._held = corrections, after, stream.at(upto)
        return corrections


def horizon_of(stream: Stream, position: int) -> int:
    """The last position from which a correction can still reach this one."""
    beyond = number_of(stream.at(position).entry) + REACH + 2
    return first_position(stream, beyond) - 1


def is_in(stream: Stream, record: Record) -> bool:
    """False once a record that was staged has been dropped."""
    return record.position <= stream.head and stream.at(record.position).stored == record.stored
