"""What rests on the GM's word: rulings, rolls taken back, and dice that were typed or seeded."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from pydantic_core import from_json, to_json

from edad.ledger.core.audience import GM
from edad.ledger.core.event import Event
from edad.ledger.core.faces import Source
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import Die, is_card, rolls_in
from edad.ledger.dice.rolling import die_name
from edad.ledger.entries.events import EntryRestated, EntryUndone, RulingMade
from edad.ledger.entries.history import Entry, events_in
from edad.ledger.entries.ids import first_position, locate, number_of
from edad.ledger.entries.timeline import Timeline
from edad.ledger.messages import Joined, Message
from edad.projections.stats.throws import CORRECTIONS, Throws
from edad.projections.tables.dice import Face
from edad.projections.trust.findings import Finding

# The roller's name, or none for the GM; the die; its faces.
Handful = tuple[str | None, str, list[int]]
_OVERRIDES = (kind_of(RulingMade), kind_of(EntryUndone))


@dataclass(frozen=True, slots=True)
class Thrown:
    """An entry's dice. A table that types them has some at each entry, so the faces are kept
    packed, and become a message when they are shown: that takes a tenth of the memory."""

    entry: EntryId
    packed: str

    @property
    def message(self) -> Message:
        return _unpacked(self.packed)

    def to_json(self) -> dict[str, object]:
        return Finding(self.entry, self.message).to_json()


@lru_cache(maxsize=1024)
def _unpacked(packed: str) -> Message:
    return Message("told.text", text=_told(from_json(packed)))


@dataclass
class Discretion:
    rulings: list[Finding] = field(default_factory=list)
    undone_rolls: list[Finding] = field(default_factory=list)
    typed_dice: list[Thrown] = field(default_factory=list)
    seeded_dice: list[Thrown] = field(default_factory=list)

    def extend(self, later: "Discretion") -> None:
        for name, listed in vars(self).items():
            listed += getattr(later, name)


class Lister:
    """Takes each entry after a position in turn, with the state after it, which names rollers."""

    def __init__(self, timeline: Timeline, after: int, found: Discretion) -> None:
        self.found = found
        self._listed = {"typed": found.typed_dice, "seeded": found.seeded_dice}
        self._timeline = timeline
        self._stream = stream = timeline.stream
        corrections = stream.of_kinds(CORRECTIONS, after, stream.head)
        # A new outcome repeats dice that were listed with the old one, perhaps before `after`.
        restated = [number_of(event.target) for event in events_in(corrections, EntryRestated)]
        start = min(after, first_position(stream, min(restated), after) - 1) if restated else after
        self._throws = Throws.after(stream.of_kinds(CORRECTIONS, start, after) + corrections)
        list(self._throws.among(stream.forward(start, after)))

    def take(self, entry: Entry, state: State) -> None:
        for record in entry.records:
            if record.kind in _OVERRIDES and not record.replaces:
                self._list(record.event, entry, state)
        by_source: dict[Source, list[tuple[str | None, Face]]] = {}
        for throw in self._throws.among(entry.records):
            by_source.setdefault(throw.die.source, []).append((throw.by, throw.die))
        for source, dice in by_source.items():
            if source in self._listed:
                packed = sys.intern(to_json(_handfuls(dice, state)).decode())
                self._listed[source].append(Thrown(entry.id, packed))

    def _list(self, event: Event, entry: Entry, state: State) -> None:
        if isinstance(event, RulingMade):
            self.found.rulings.append(Finding(entry.id, Message("told.text", text=event.reason)))
        elif isinstance(event, EntryUndone) and not event.imported:
            told = self._undone(event.target, entry, state)
            message = Message("audit.undone-roll", dice=told, undo=entry.id)
            self.found.undone_rolls += [Finding(event.target, message)] if told else []

    def _undone(self, target: str, undo: Entry, state: State) -> Joined | None:
        _, first, last = locate(self._stream, target, near=undo.first)
        rolls = rolls_in((r.audience, r.event) for r in self._stream.forward(first - 1, last))
        cards = [Message("audit.card") for roll in rolls if is_card(roll.purpose)]
        dice = [(roll.by, die) for roll in rolls if not is_card(roll.purpose) for die in roll.dice]
        if not all(state.find(by) for by, _ in dice if by):
            # The entry had made its rollers too.
            state = self._timeline.state(GM, last)
        return _told(_handfuls(dice, state), cards)


def _handfuls(dice: Iterable[tuple[str | None, Die | Face]], state: State) -> list[Handful]:
    faces: dict[tuple[str | None, str], list[int]] = {}
    for by, die in dice:
        faces.setdefault((by, die_name(die.low, die.high)), []).append(die.face)
    return [(by and state.character(by).name, die, shown) for (by, die), shown in faces.items()]


def _told(handfuls: Iterable[Handful], cards: Iterable[Message] = ()) -> Joined | None:
    parts = [
        Message("audit.dice-of", who=name or Message("word.gm"), faces=faces, die=die)
        for name, die, faces in handfuls
    ]
    parts += cards
    return Joined(parts, Message("audit.apart")) if parts else None
