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
from edad.ledger.entries.events import EntryUndone, RulingMade
from edad.ledger.entries.history import Entry
from edad.ledger.entries.ids import first_position, locate, number_of
from edad.ledger.entries.timeline import Timeline
from edad.ledger.messages import Joined, Message
from edad.projections.stats.throws import CORRECTIONS, Throws
from edad.projections.tables.dice import Face, rolls_with_dice
from edad.projections.trust.findings import Finding

# The roller's name, or none for the GM; the die's lowest and highest faces; its face.
Shown = tuple[str | None, int, int, int]
# Each die, after the id of its roller.
_Dice = list[tuple[str | None, Die | Face]]
_OVERRIDES = (kind_of(RulingMade), kind_of(EntryUndone))


@dataclass(frozen=True, slots=True)
class Thrown:
    """An entry's dice. A table that types them has some at each entry, so the faces are kept
    packed, and become a message when they are shown: that takes a tenth of the memory."""

    entry: EntryId
    packed: str
    # The entries that it gives a new outcome.
    restates: tuple[EntryId, ...] = ()

    @property
    def message(self) -> Message:
        dice = _unpacked(self.packed)
        return (
            Message("audit.dice-for", dice=dice, entries=self.restates) if self.restates else dice
        )

    def to_json(self) -> dict[str, object]:
        return Finding(self.entry, self.message).to_json()


@lru_cache(maxsize=1024)
def _unpacked(packed: str) -> Message:
    return _in_one(_handfuls(from_json(packed)))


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
    """Takes entries, each with the state after it, which names rollers."""

    def __init__(self, timeline: Timeline, found: Discretion) -> None:
        self.found = found
        self._listed = {"typed": found.typed_dice, "seeded": found.seeded_dice}
        self._timeline = timeline
        self._stream = timeline.stream

    def take(self, entry: Entry, state: State) -> None:
        restates: tuple[EntryId, ...] = ()
        for record in entry.records:
            if record.replaces:
                restates = restates or tuple(entry.targets)
            elif record.kind in _OVERRIDES:
                self._list(record.event, entry, state)
        by_source: dict[Source, list[Shown]] = {}
        for by, die in self._not_repeated(entry) if restates else _dice_in(entry):
            if die.source in self._listed:
                by_source.setdefault(die.source, []).append(_shown(by, die, state))
        for source, dice in by_source.items():
            packed = sys.intern(to_json(dice).decode())
            self._listed[source].append(Thrown(entry.id, packed, restates))

    def _not_repeated(self, entry: Entry) -> _Dice:
        """A new outcome repeats dice that were listed with the old one."""
        stream = self._stream
        oldest = min(number_of(record.place) for record in entry.records)
        after = first_position(stream, oldest, near=entry.first) - 1
        throws = Throws.after(stream.of_kinds(CORRECTIONS, after, entry.last))
        list(throws.among(stream.forward(after, entry.first - 1)))
        return [(throw.by, throw.die) for throw in throws.among(entry.records)]

    def _list(self, event: Event, entry: Entry, state: State) -> None:
        if isinstance(event, RulingMade):
            self.found.rulings.append(Finding(entry.id, Message("told.text", text=event.reason)))
        elif isinstance(event, EntryUndone) and (told := self._undone(event, entry, state)):
            message = Message("audit.undone-roll", dice=_in_one(told), undo=entry.id)
            self.found.undone_rolls.append(Finding(event.target, message))

    def _undone(self, event: EntryUndone, undo: Entry, state: State) -> list[Message]:
        if event.imported:
            return []
        _, first, last = locate(self._stream, event.target, near=undo.first)
        rolls = rolls_in((r.audience, r.event) for r in self._stream.forward(first - 1, last))
        cards = [Message("audit.card") for roll in rolls if is_card(roll.purpose)]
        dice = [(roll.by, die) for roll in rolls if not is_card(roll.purpose) for die in roll.dice]
        if not all(state.find(by) for by, _ in dice if by):
            # The entry had made its rollers too.
            state = self._timeline.state(GM, last)
        return [*_handfuls(_shown(by, die, state) for by, die in dice), *cards]


def _dice_in(entry: Entry) -> _Dice:
    return [(roll.by, die) for _, roll in rolls_with_dice(entry.records) for die in roll.dice]


def _shown(by: str | None, die: Die | Face, state: State) -> Shown:
    return by and state.character(by).name, die.low, die.high, die.face


def _handfuls(dice: Iterable[Shown]) -> list[Message]:
    handfuls: dict[tuple[str | None, str], list[int]] = {}
    for name, low, high, face in dice:
        handfuls.setdefault((name, die_name(low, high)), []).append(face)
    return [
        Message("audit.dice-of", who=name or Message("word.gm"), faces=faces, die=die)
        for (name, die), faces in handfuls.items()
    ]


def _in_one(parts: list[Message]) -> Message:
    if len(parts) == 1:
        return parts[0]
    return Message("told.text", text=Joined(parts, Message("audit.apart")))
