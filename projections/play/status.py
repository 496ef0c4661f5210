"""Where play stopped."""

from dataclasses import dataclass

from sqlalchemy import func, select

from edad.ledger.core.audience import GM
from edad.ledger.messages import render
from edad.ledger.store.record import Record
from edad.projections.characters.purse import Purse, purse_of
from edad.projections.characters.roster import Member, party
from edad.projections.encounters.prepared import PreparedEncounter, encounters
from edad.projections.story.log import Log, LogEntry
from edad.projections.story.recap import MOST_REMINDERS, Episode, previously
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
    # The latest of those that `previously` does not tell. One on a subject is never too old.
    untold_notes: list[tuple[str, LogEntry]]
    purse: Purse


def status(view: View) -> Status:
    counts = select(func.count(entries.c.position.distinct()), func.sum(entries.c.events))
    [(count, events)] = view.tables.rows(counts.where(seen(view, entries)))
    latest = standing(view, notes).order_by(None).order_by(notes.c.start.desc())
    log = Log(view)
    written = [
        (row.place, log.tell([view.record(row.position)]))
        for row in reversed(view.tables.rows(latest.limit(_LATEST_NOTES + MOST_REMINDERS)))
    ]
    seen_events = view.position if view.viewer == GM else int(events)
    ahead = [encounter for encounter in encounters(view) if not encounter.fight]
    reminder = previously(view)
    last, untold = written[-_LATEST_NOTES:], _untold(written, reminder)[-_LATEST_NOTES:]
    return Status(count, seen_events, reminder, party(view), ahead, last, untold, purse_of(view))


def _untold(
    written: list[tuple[str, LogEntry]], reminder: Episode | None
) -> list[tuple[str, LogEntry]]:
    told = render([passage.text for passage in reminder.passages] if reminder else "", "en")
    since = reminder.session.after if reminder and reminder.session else 0

    def is_news(record: Record) -> bool:
        note = vars(record.event)
        return note["text"] not in told and bool(record.position > since or note.get("subject"))

    return [(number, note) for number, note in written if is_news(note.records[0])]
