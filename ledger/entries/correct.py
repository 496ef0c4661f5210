"""Restates the faces or the text of an entry and, if asked, the later ones that this changes."""

from functools import partial

from edad.ledger.core.audience import narrower
from edad.ledger.core.command import Command
from edad.ledger.core.event import Event
from edad.ledger.core.faces import RollKey
from edad.ledger.core.names import clean_text
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.amends import amends
from edad.ledger.entries.deciding import decide_again, decide_amended, is_as_recorded, recorded_dice
from edad.ledger.entries.events import (
    RollRerolled,
)
from edad.ledger.entries.history import Entry, events_in
from edad.ledger.entries.revision import Change, Revising, Revision, in_the_way, now_refused
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal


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
        target.check_stands()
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

        revision.d.resolve("about", lambda: [target.id])
        changes: dict[str, Change] = {rolled.id: revision.rolling_afresh(reroll.key)}
        revision.rewrite(changes, target, partial(self.carry, revision))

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
            raise now_refused(subject, later, refusal) from None
