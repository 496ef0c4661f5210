"""Corrections, rerolls and what was revealed."""

from edad.ledger.core.audience import TABLE
from edad.ledger.entries import events
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import Narrator, aside, narrates
from edad.projections.narration.rolls import what_was_rerolled


@narrates("entry.undone")
def _undone(t: Narrator, event: events.EntryUndone) -> object:
    struck = t.recall(event.target)[:1] if t.recall else []
    key = "told.entry.undone-quoted" if struck else "told.entry.undone-bare"
    return t.message(key, event, text=Joined(struck))


@narrates("entry.restated")
def _restated(t: Narrator, event: events.EntryRestated) -> object:
    if t.all_of("entry.rerolled"):
        return None
    t.new_line()
    return t.message("told.entry.now-reads", event)


@narrates("entry.rerolled")
def _rerolled(t: Narrator, event: events.RollRerolled) -> object:
    key = event.key
    roll = next((roll for roll in t.rolls if roll.key == key), None)
    what = what_was_rerolled(roll, event.purpose, t.system)
    is_bare = event.purpose == "roll" and not (roll and roll.text)
    lead = Message(
        event.power,
        who=t.name(event.by),
        what=Message("told.reroll.the-dice") if is_bare else what,
    )
    outcome = {None: "plain", True: "success", False: "failure"}[event.had_succeeded]
    after = [die.face for die in roll.dice] if roll else "?"
    return t.message(f"told.reroll.was-{outcome}", event, lead=lead, after=after)


@narrates("entry.merged")
def _merged(t: Narrator, event: events.EntryMerged) -> object:
    t.new_line()
    return t.message("told.entry.left-out" if event.left_out else "told.entry.merged", event)


@narrates("entry.fight-revealed")
def _fight_revealed(t: Narrator, event: events.FightRevealed) -> object:
    return Message("told.entry.fight-shown", fight=aside(event.number, event.name))


@narrates("entry.shown")
def _shown(t: Narrator, event: events.SecretShown) -> object:
    t.say(t.message("told.entry.secret-shown", event))
    copies = [(TABLE, copy.to_event()) for copy in event.events]
    for line in Narrator(copies, t.system, lambda who: event.names.get(who, "?")).lines():
        t.say(line)
        t.new_line()
    return None
