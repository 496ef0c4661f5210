"""Changes to the past: an entry struck out or restated, if later play still holds."""

from collections.abc import Callable
from typing import ClassVar

from edad.ledger.core.audience import GM, Audience, widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.event import Event
from edad.ledger.core.faces import RollKey
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.deciding import (
    decide_again,
    decide_amended,
    header_of,
    is_as_recorded,
    outcome_of,
    recorded_dice,
)
from edad.ledger.entries.events import EntryRestated
from edad.ledger.entries.history import Entry
from edad.ledger.entries.timeline import Timeline, fold
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state

# Given a spare copy of the state before an entry, returns the entry's new events.
Change = Callable[[State, Entry], list[Event]]
# The same for a later entry that comes out otherwise. It is also given the entry that changed.
Carry = Callable[[State, Entry, Entry], list[Event]]


def _refuse(state: State, later: Entry, subject: Entry) -> list[Event]:
    raise in_the_way(subject, later, Message("entry.other-outcome"))


class Revision:
    """What a command that looks back adds to its entry, before its own events are decided."""

    def __init__(self, timeline: Timeline, d: Decision) -> None:
        self.timeline = timeline
        self.history = timeline.history()
        self.d = d
        # The audience, the event, and the entry whose outcome it is part of.
        self.events: list[tuple[Audience, Event, EntryId | None]] = []

    def add(self, event: Event, audience: Audience) -> None:
        self.events.append((audience, event, None))

    def restate(self, entry: Entry, again: Decision) -> list[Event]:
        """Supersedes an entry's outcome."""
        if widest([entry.audience, *(audience for audience, _ in again.events)]) != entry.audience:
            raise Refusal("entry.would-go-public", entry=entry.id)
        self.add(EntryRestated(target=entry.id), entry.audience)
        outcome = [*outcome_of(again, entry.audience), (GM, header_of(again))]
        self.events += [(audience, event, entry.id) for audience, event in outcome]
        return [event for _, event in outcome]

    def rolling_afresh(self, key: RollKey) -> Change:
        """The change that makes one roll of an entry again, and keeps its other dice."""

        def change(state: State, entry: Entry) -> list[Event]:
            dice = recorded_dice(entry.outcomes).taking_from(self.d.dice)
            dice.fresh = key
            return self.restate(entry, decide_amended(state, entry, dice))

        return change

    def rewrite(
        self, changes: dict[str, Change], subject: Entry | None, carry: Carry = _refuse
    ) -> None:
        """Changes some entries, provided that each one after `subject` is decided the same.

        Any other goes to `carry`. The decision's state becomes the campaign as it then stands.
        """
        first = min(map(self.history.entry, changes), key=lambda entry: entry.first)
        revised = self.timeline.state(GM, first.first - 1, known=self.timeline.stream.head)
        # `recorded` and `revised` fold stored events, without and with the change. `old` and `new`
        # are the same two pasts as today's rules decide them, which is where they are compared.
        old, new = copy_state(revised), copy_state(revised)
        recorded = copy_state(revised)
        for entry in (first, *self.history.since(first)):
            fold(recorded, entry.outcome, GM)
            if change := changes.get(entry.id):
                fold(old, entry.outcome, GM)
                for event in change(copy_state(revised), entry):
                    event.apply(new)
                    event.apply(revised)
                continue
            if not (
                subject and entry.first > subject.first and entry.header.to_command().decided_again
            ):
                for state in (old, new, revised):
                    fold(state, entry.outcome, GM)
                continue
            before, after = _with_and_without(entry, old, new, subject)
            if outcome_of(before) == outcome_of(after):
                fold(revised, entry.outcome, GM)
            else:
                for event in carry(copy_state(revised), entry, subject):
                    event.apply(revised)
            if not is_as_recorded(before, entry):
                # Today's rules went another way, and later entries were played on the record.
                old, new = copy_state(recorded), copy_state(revised)
        self.d.state = revised


def in_the_way(subject: Entry, later: Entry, cause: object) -> Refusal:
    remedy = Message("entry.make-good", entry=subject.id)
    return Refusal("entry.in-the-way", entry=subject.id, later=later.id, cause=cause, remedy=remedy)


def now_refused(subject: Entry, later: Entry, refusal: Refusal) -> Refusal:
    """The refusal is quoted, as its advice is for one who types the later entry."""
    return in_the_way(subject, later, Message("entry.now-refused", cause=refusal.message))


def _with_and_without(
    entry: Entry, old: State, new: State, subject: Entry
) -> tuple[Decision, Decision]:
    """A rule that the entry breaks even without the change came after it, and is no obstacle."""
    try:
        before = decide_again(old, entry, excused=None)
        return before, decide_again(new, entry, excused=before.broken)
    except Refusal as refusal:
        raise now_refused(subject, entry, refusal) from None


class Revising(Command):
    """A command that reads earlier entries, and may strike them out."""

    decided_again: ClassVar[bool] = False

    def revise(self, revision: Revision) -> None:
        """Runs once, before `decide`, and never again."""
        raise NotImplementedError

    def decide(self, d: Decision) -> None:
        pass
