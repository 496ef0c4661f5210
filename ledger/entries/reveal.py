"""Shows the table a secret entry, or the numbers of a fight."""

from typing import Any

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.event import Event
from edad.ledger.entries.events import (
    BOOKKEEPING,
    Copy,
    EntryRevealed,
    FightRevealed,
    RollRerolled,
    SecretShown,
)
from edad.ledger.entries.history import Entry, entries_backward, events_in
from edad.ledger.entries.ids import locate, number_of
from edad.ledger.entries.revision import Revising, Revision
from edad.ledger.refusal import Refusal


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
        entry.check_stands()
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
        entry.check_stands()
        if not (started := _of_kind([entry], "fight.started")):
            raise Refusal("entry.starts-no-fight", entry=id)
        fighters = {joined["who"] for joined in _of_kind(within, "fight.joined")}
        opened = tuple(e.id for e in reversed(within) if _is_of_fight(e, fighters))
        if earlier.keys() >= set(opened):
            raise Refusal("entry.fight-already-revealed", later=earlier[opened[-1]])
        revision.add(FightRevealed(**started[0], entries=opened), TABLE)


def _of_kind(entries: list[Entry], kind: str) -> list[dict[str, Any]]:
    """The fields of each such event. Their classes are in `fights`, which imports this one."""
    return [vars(r.event) for entry in entries for r in entry.outcome if r.kind == kind]


def _is_of_fight(entry: Entry, fighters: set[str]) -> bool:
    """One of its own entries, or one that hurts or heals nobody but its fighters."""
    events = [record.event for record in entry.outcome]
    touched = {vars(event)["who"] for event in events if event.bodily}
    return any(event.of_fight for event in events) or bool(touched and touched <= fighters)
