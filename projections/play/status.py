"""Where play stopped."""

from dataclasses import dataclass

from sqlalchemy import func, select

from edad.ledger.core.audience import GM
from edad.projections.characters.roster import Member, party
from edad.projections.encounters.prepared import PreparedEncounter, encounters
from edad.projections.story.log import Log, LogEntry
from edad.projections.story.recap import Episode, previously
from edad.projections.tables.queries import seen, standing
from edad.projections.tables.schema import entries, notes
from edad.projections.view import View

_LATEST_NOTES = 3


@dataclass(frozen=True)
class Status:
    entries: int
    events: int
    previously: Episode | None
    party: list[Member]
    # Those that are still to be played.
    encounters: list[PreparedEncounter]
    # Each with the number under which it was first written.
    notes: list[tuple[str, LogEntry]]


def status(view: View) -> Status:
    counts = select(func.count(entries.c.entry.distinct()), func.sum(entries.c.events))
    [(count, events)] = view.tables.rows(counts.where(seen(view, entries)))
    latest = standing(view, notes).order_by(None).order_by(notes.c.start.desc())
    log = Log(view)
    written = [
        (row.place, log.tell([view.record(row.position)]))
        for row in reversed(view.tables.rows(latest.limit(_LATEST_NOTES)))
    ]
    seen_events = view.position if view.viewer == GM else int(events)
    ahead = [encounter for encounter in encounters(view) if not encounter.fight]
    return Status(count, seen_events, previously(view), party(view), ahead, written)
