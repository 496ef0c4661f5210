"""How to make good a misread die, when the correction comes too late."""

from collections import Counter
from collections.abc import Iterable

from edad.ledger.core.event import Event
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.deciding import recorded_dice
from edad.ledger.entries.history import Entry
from edad.ledger.entries.revision import Revision
from edad.ledger.health.events import HitPointsChanged, TempHitPointsChanged
from edad.ledger.messages import Joined, Message, typed
from edad.ledger.messages.typed import Argument


def _hit_points(events: Iterable[Event]) -> Counter[str]:
    gained = Counter[str]()
    for event in events:
        if isinstance(event, HitPointsChanged | TempHitPointsChanged):
            gained[event.who] += event.amount
    return gained


def _needs_a_new_die(entry: Entry, again: list[Event]) -> bool:
    known = recorded_dice(entry.outcomes).recorded
    return any(
        die.source != "typed"
        for roll in again
        if isinstance(roll, Rolled)
        for die in roll.dice[len(known.get(roll.key, ())) :]
    )


def amends(revision: Revision, target: Entry) -> Message | None:
    """Heals or wounds by what the refused correction changed, less the entries that it carried."""
    carried, owed = revision.d.resolved.get("carried", ()), Counter[str]()
    for id in dict.fromkeys(id for _, _, id in revision.events if id and id not in carried):
        entry = revision.history.entry(id)
        again = [event for _, event, place in revision.events if place == id]
        if _needs_a_new_die(entry, again):
            return Message("entry.make-good-with-die", entry=target.id)
        owed.update(_hit_points(again))
        owed.subtract(_hit_points(record.event for record in entry.outcome))
    lines: list[object] = []
    for who, amount in owed.items():
        if amount and (character := revision.d.state.find(who)) and character.plays:
            words = [typed("heal" if amount > 0 else "damage"), Argument("", character.name)]
            lines.append(Joined([*words, abs(amount), typed("--about"), target.id]))
            if amount > 0 and not character.wounds:
                lines.append(Message("entry.healed-since", name=character.name))
    return Message("entry.make-good-in-hp", lines=Joined(lines, "\n  ")) if lines else None
