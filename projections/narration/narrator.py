"""Tells one entry, from the events of it that a viewer may see."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from edad.ledger.core.audience import TABLE, Audience, player_name
from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System
from edad.ledger.dice.events import Roll, rolls_in
from edad.ledger.entries.events import UNTOLD
from edad.ledger.messages import Joined, Message, has
from edad.ledger.store.record import Record
from edad.projections.narration.gm_part import GmPart, gm_part
from edad.projections.narration.rolls import Namer, tell_roll

NarratedEvents = list[tuple[Audience, Event]]
# Gives a sentence, or None to say nothing.
Narration = Callable[["Narrator", Any], object]
N = TypeVar("N", bound=Narration)
NARRATIONS: dict[str, Narration] = {}
# Each is imported when an event of its subject is first told, to keep start-up short.
_MODULES = {
    "character": "characters belongings",
    "dice": "asking",
    "encounter": "encounters",
    "entry": "entries",
    "fight": "fights",
    "import": "imports",
    "story": "story",
    **{subject: subject for subject in ("karma", "providence", "affinity")},
}
_NAMING = ("character.added", "fight.joined")


@cache
def _load_narrations(subject: str) -> None:
    for module in _MODULES.get(subject, "").split():
        import_module(f"{__package__}.{module}")


def narrates(*kinds: str) -> Callable[[N], N]:
    def register(narration: N) -> N:
        NARRATIONS.update(dict.fromkeys(kinds, narration))
        return narration

    return register


def narrated_events(records: Iterable[Record]) -> NarratedEvents:
    return [(r.audience, r.event) for r in records if r.kind not in UNTOLD]


def knows_all(who: str) -> bool:
    return True


def known_in(state: State) -> Callable[[str], bool]:
    return lambda who: (character := state.find(who)) is not None and character.known


class Narrator:
    """`now` is the state after the entry, when balances are wanted. `recall` tells another entry.
    `knows` says whether the reader may see a character's figures; by default, `now` does.

    An event with no narration is told by the template under its own name, if there is one:
    `told.story.day-began`, or for a system's own event, `deck.told.card-drawn`.
    """

    def __init__(
        self,
        events: NarratedEvents,
        system: System,
        name: Namer,
        now: State | None = None,
        recall: Callable[[EntryId], list[Joined]] | None = None,
        knows: Callable[[str], bool] | None = None,
    ) -> None:
        self.events = events
        self.system = system
        self.now = now
        self.recall = recall
        self.rolls = rolls_in(events)
        self._name = name
        self._knows = knows or (known_in(now) if now else knows_all)
        self._named: dict[str, str] = {}
        self._lines: list[list[object]] = [[]]
        self._by_kind: dict[str, list[Any]] = {}
        for _, event in events:
            self._by_kind.setdefault(kind := kind_of(event), []).append(event)
            if kind in _NAMING:
                self._named[vars(event)["who"]] = vars(event)["name"]

    def name(self, who: str) -> str:
        return self._named.get(who) or self._name(who)

    def all_of(self, kind: str) -> list[Any]:
        return self._by_kind.get(kind, [])

    @property
    def is_correction(self) -> bool:
        return bool(self.all_of("entry.restated")) and not self.all_of("entry.rerolled")

    def is_last(self, event: Event, *same: str) -> bool:
        """Whether no later event of the entry is of its type and agrees with it on these fields."""
        alike = [
            other
            for _, other in self.events
            if type(other) is type(event) and all(vars(other)[k] == vars(event)[k] for k in same)
        ]
        return alike[-1] is event

    def new_line(self) -> None:
        if self._lines[-1]:
            self._lines.append([])

    def say(self, sentence: object) -> None:
        if sentence is not None:
            self._lines[-1].append(sentence)

    def lines(self) -> list[Joined]:
        self._lines = [[]]
        rolls = iter(self.rolls)
        for _, event in self.events:
            kind = kind_of(event)
            self.say(self._roll(next(rolls)) if kind == "dice.rolled" else self._event(kind, event))
        return [Joined(line) for line in self._lines if line]

    def _roll(self, roll: Roll) -> Message:
        # An opposed roll stays beside the one that it answers.
        answers = any(check.kind == "roll" and check.rule == ">=" for check in roll.checks)
        follows = roll.for_success and not answers and roll is not self.rolls[0]
        if follows or roll.purpose == "initiative":
            self.new_line()
        veiled = bool(roll.checks and roll.against and not self._knows(roll.against))
        return tell_roll(roll, self.system, self.name, self.gm_part(roll), veiled=veiled)

    def gm_part(self, roll: Roll) -> GmPart | None:
        if roll.sum:
            return None
        starts = (at for at, (_, e) in enumerate(self.events) if kind_of(e) == "dice.rolled")
        start = next(at for at, other in zip(starts, self.rolls, strict=True) if other is roll)
        return gm_part(roll, (event for _, event in self.events[start + 1 :]))

    def _event(self, kind: str, event: Event) -> object:
        subject, _, what = kind.partition(".")
        _load_narrations(subject)
        if narration := NARRATIONS.get(kind):
            return narration(self, event)
        key = f"{subject}.told.{what}" if subject == self.system.id else f"told.{kind}"
        return self.message(key, event) if has(key) else None

    def message(self, key: str, event: Event, **more: object) -> Message:
        """A template filled with an event's fields, its characters by name."""
        fields = {field: self._readable(field, value) for field, value in vars(event).items()}
        return Message(key, **fields | more)

    def _readable(self, field: str, value: object) -> object:
        if isinstance(value, tuple):
            return [self._readable(field, part) for part in value]
        free_text = field in ("text", "reason", "name", "title", "thing", "value", "factor")
        is_id = isinstance(value, str) and value.startswith("@") and not free_text
        return self.name(str(value)) if is_id else value


def audience_mark(audience: Audience) -> Message:
    name = player_name(audience)
    return Message("told.fate.whisper", player=name) if name else Message("told.fate.secret")


def aside(text: object, *asides: object) -> object:
    """The text, with what there is to add in brackets."""
    present = [part for part in asides if part]
    return Message("told.aside", text=text, aside=present) if present else text


def sentence(text: object) -> Message:
    return Message("told.sentence", text=text)


def marked(text: object, audience: Audience) -> object:
    return text if audience == TABLE else aside(text, audience_mark(audience))
