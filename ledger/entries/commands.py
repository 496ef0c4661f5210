"""Corrections. Each adds to the record, and takes nothing out of it."""

from dataclasses import replace
from functools import partial
from typing import Any

from edad.ledger.core.audience import GM, TABLE, narrower
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.event import Event
from edad.ledger.core.faces import RollKey
from edad.ledger.core.names import clean_text
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.amends import amends
from edad.ledger.entries.deciding import decide_again, decide_amended, is_as_recorded, recorded_dice
from edad.ledger.entries.events import (
    BOOKKEEPING,
    Copy,
    EntryRevealed,
    EntryUndone,
    FightRevealed,
    RollRerolled,
    SecretShown,
)
from edad.ledger.entries.history import Entry, History, decided_events, entries_backward, events_in
from edad.ledger.entries.ids import locate, number_of
from edad.ledger.entries.revision import Change, Revising, Revision, in_the_way
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal


def _check_stands(entry: Entry) -> None:
    if entry.undone_by:
        raise Refusal("entry.already-undone", entry=entry.id, undo=entry.undone_by)


def _latest(history: History) -> Entry:
    for entry in history.standing():
        if not entry.is_undo:
            return entry
    raise Refusal("entry.nothing-to-undo")


class Undo(Revising):
    stored_as = "entry.undo.v1"
    undoable = False
    entry: str | None = None

    def revise(self, revision: Revision) -> None:
        history = revision.history
        target = _latest(history) if self.entry is None else history.entry(self.entry)
        revision.d.resolve("entry", lambda: [target.id])
        _check_stands(target)
        if not target.header.to_command().undoable:
            raise Refusal("entry.not-undoable", entry=target.id)
        if reroll := next((e for e in reversed(target.restated_by) if e.reroll), None):
            raise Refusal("entry.restated-since", entry=target.id, later=reroll.id)
        revision.add(EntryUndone(target=target.id, imported=target.imported), target.audience)
        if target.imported:
            return
        changes: dict[str, Change] = {target.id: lambda state, entry: []}
        for restated in map(history.entry, target.targets):
            if restated.restated_by[-1].id != target.id:
                later = restated.restated_by[-1].id
                raise Refusal("entry.restated-since", entry=target.id, later=later)
            if not restated.undone_by:
                changes[restated.id] = _restoring(target, revision)
        revision.rewrite(changes, target)


def _restoring(undone: Entry, revision: Revision) -> Change:
    """Brings back the outcome that a reroll or a correction had superseded."""
    corrections = [e for e in revision.history.after(undone) if e.is_undo or e.targets]

    def restore(state: State, entry: Entry) -> list[Event]:
        earlier = replace(entry, restated_by=entry.restated_by[:-1])
        # That outcome was decided on a past which another correction may have changed since.
        if corrections and not is_as_recorded(decide_again(state, earlier), earlier):
            raise Refusal("entry.past-changed", entry=undone.id, later=corrections[0].id)
        return [event for _, event in decided_events(earlier.outcome)]

    return restore


def _can_carry(later: Entry, subject: Entry) -> bool:
    """Restating an entry that more people saw would tell them of a secret correction."""
    return not later.imported and narrower(later.audience, subject.audience) == later.audience


class Correct(Revising):
    """Restates an entry's faces or its text."""

    stored_as = "entry.correct.v1"
    entry: str
    text: str | None = None

    def revise(self, revision: Revision) -> None:
        clean_text(self.reason)
        if self.dice is None and self.text is None:
            raise Refusal("entry.nothing-to-correct")
        target = revision.history.entry(self.entry)
        _check_stands(target)
        if target.imported or target.is_undo or (target.targets and not target.reroll):
            raise Refusal("entry.not-correctable", entry=target.id)
        try:
            if target.reroll and self.text is None:
                self._correct_reroll(revision, target, target.reroll)
            else:
                self._correct(revision, target)
        except Refusal as refusal:
            refusal.remarks += revision.d.dice.placing()
            if "remedy" in refusal.message.values and (remedy := amends(revision, target)):
                refusal.message.values["remedy"] = remedy
            raise

    def _correct(self, revision: Revision, target: Entry) -> None:
        typed, command = revision.d.dice, self._reworded(target)
        if self.dice is not None and target.reroll:
            raise Refusal("entry.one-at-a-time", entry=target.id)
        given = len(typed.queue)
        slotted: dict[RollKey, tuple[int, ...]] = {}

        def restate(state: State, entry: Entry) -> list[Event]:
            dice = recorded_dice(entry.outcomes).taking_from(typed)
            if entry is target:
                dice.restating = True
                again = decide_amended(state, entry, dice, command)
                slotted.update(dice.pinned)
                if given and len(typed.queue) == given:
                    raise Refusal("entry.no-dice", entry=entry.id)
                if is_as_recorded(again, entry):
                    raise Refusal("entry.unchanged", entry=entry.id)
            else:
                # A die that was rerolled since has replaced the one being corrected.
                rerolled = {e.reroll.key for e in entry.restated_by if e.reroll}
                dice.pinned = {key: f for key, f in slotted.items() if key not in rerolled}
                again = decide_again(state, entry, dice)
            return revision.restate(entry, again)

        resolving = [
            entry.id
            for entry in revision.history.since(target)
            if self.dice and any(r.declared == target.id for r in events_in(entry.outcome, Rolled))
        ]
        changes: dict[str, Change] = dict.fromkeys([target.id, *resolving], restate)
        revision.rewrite(changes, target, partial(self.carry, revision))

    def _correct_reroll(self, revision: Revision, target: Entry, reroll: RollRerolled) -> None:
        """The faces typed for a reroll are part of the outcome that it restated."""
        rolled = revision.history.entry(reroll.target)
        if later := [e for e in rolled.restated_by if e.reroll and e.last > target.last]:
            raise Refusal("entry.restated-since", entry=target.id, later=later[-1].id)

        def restate(state: State, entry: Entry) -> list[Event]:
            dice = recorded_dice(entry.outcomes).taking_from(revision.d.dice)
            dice.fresh = reroll.key
            return revision.restate(entry, decide_amended(state, entry, dice))

        revision.d.resolve("about", lambda: [target.id])
        revision.rewrite({rolled.id: restate}, target, partial(self.carry, revision))

    def carry(self, revision: Revision, state: State, later: Entry, subject: Entry) -> list[Event]:
        """Meets a later entry that comes out otherwise."""
        advice = [Message("entry.carry-it", later=later.id)] if _can_carry(later, subject) else []
        raise in_the_way(subject, later, Joined([Message("entry.other-outcome"), *advice], "\n"))

    def _reworded(self, target: Entry) -> Command:
        command = target.header.to_command()
        if self.text is None:
            return command
        field = "text" if "text" in type(command).model_fields else "reason"
        if not command.decided_again or (field == "reason" and command.reason is None):
            raise Refusal("entry.no-text", entry=target.id)
        return command.model_copy(update={field: clean_text(self.text, "text")})


class CorrectAndCarry(Correct):
    """Also restates the later entries whose outcome changes, each with its own command and dice."""

    stored_as = "entry.correct-and-carry.v1"

    def revise(self, revision: Revision) -> None:
        revision.d.resolved["carried"] = []
        super().revise(revision)

    def carry(self, revision: Revision, state: State, later: Entry, subject: Entry) -> list[Event]:
        if not _can_carry(later, subject):
            return super().carry(revision, state, later, subject)
        revision.d.resolved["carried"].append(later.id)
        try:
            return revision.restate(later, decide_again(state, later))
        except Refusal as refusal:
            raise in_the_way(subject, later, refusal.message) from None


class LeaveOut(Command):
    """Stands in for an entry that a merge left out, so that the next merge does not offer it."""

    stored_as = "entry.leave-out.v1"
    undoable = False
    decided_again = False

    def decide(self, d: Decision) -> None:
        pass


def _is_gods_price(event: Event) -> bool:
    """What a god took from a hidden balance would tell what that balance held."""
    fields = vars(event)
    return bool(fields.get("hidden")) and fields.get("kind") in ("reroll", "intervention")


class Reveal(Revising):
    """Shows the table what an entry hid from it. Balances and sheets stay as they were known."""

    stored_as = "entry.reveal.v1"
    undoable = False
    entry: str

    def revise(self, revision: Revision) -> None:
        stream = revision.timeline.stream
        id, _, _ = locate(stream, self.entry)
        for entry in entries_backward(stream):
            if entry.id == id:
                break
            if any(event.target == id for event in events_in(entry.records, EntryRevealed)):
                raise Refusal("entry.already-revealed", entry=id, later=entry.id)
        _check_stands(entry)
        # A reroll is told by its new outcome; any other entry by its own, as it now stands.
        records = entry.records if entry.targets else entry.outcome
        shown = [
            r for r in records if r.kind not in BOOKKEEPING or isinstance(r.event, RollRerolled)
        ]
        shown = [record for record in shown if not _is_gods_price(record.event)]
        if entry.imported or all(record.audience == TABLE for record in shown):
            raise Refusal("entry.no-secret", entry=id)
        state = revision.timeline.state(GM, entry.last)
        cited = [who for record in shown for who in record.cited]
        secret = SecretShown(
            number=number_of(id),
            events=tuple(Copy(type=r.event.stored_as, data=r.event.to_data()) for r in shown),
            names={who: state.character(who).name for who in cited},
        )
        revision.add(secret, TABLE)
        revision.add(EntryRevealed(target=id), entry.audience)


class RevealFight(Revising):
    """Opens the numbers of a fight, as far as it has gone. `entry` is the one that started it."""

    stored_as = "entry.reveal-fight.v1"
    entry: str

    def revise(self, revision: Revision) -> None:
        stream = revision.timeline.stream
        id, _, _ = locate(stream, self.entry)
        # From the latest entry, or from the fight's end, back to its start.
        within: list[Entry] = []
        earlier: dict[str, str] = {}
        for entry in entries_backward(stream):
            if not entry.undone_by:
                for shown in events_in(entry.records, FightRevealed):
                    earlier |= dict.fromkeys(shown.entries, entry.id)
                within = [] if _of_kind([entry], "fight.ended") else within
                within += [entry] if entry.audience == TABLE else []
            if entry.id == id:
                break
        _check_stands(entry)
        if not (started := _of_kind([entry], "fight.started")):
            raise Refusal("entry.starts-no-fight", entry=id)
        fighters = {joined["who"] for joined in _of_kind(within, "fight.joined")}
        opened = tuple(e.id for e in reversed(within) if _is_of_fight(e, fighters))
        if earlier.keys() >= set(opened):
            raise Refusal("entry.fight-already-revealed", later=earlier[opened[-1]])
        revision.add(FightRevealed(**started[0], entries=opened), TABLE)


def _of_kind(entries: list[Entry], kind: str) -> list[dict[str, Any]]:
    """The fields of each such event. Fights stand on this package, so their types are not known."""
    return [vars(r.event) for entry in entries for r in entry.outcome if r.kind == kind]


def _is_of_fight(entry: Entry, fighters: set[str]) -> bool:
    """One of its own entries, or one that hurts or heals nobody but its fighters."""
    events = [record.event for record in entry.outcome]
    touched = {vars(event)["who"] for event in events if event.bodily}
    return any(event.of_fight for event in events) or bool(touched and touched <= fighters)
