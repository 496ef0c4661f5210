"""Where play stopped."""

from collections import Counter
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
from edad.projections.tables.queries import last_block_end, seen, standing
from edad.projections.tables.schema import counts, notes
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
    latest = standing(view, notes).order_by(None).order_by(notes.c.start.desc())
    log = Log(view)
    written = [
        (row.place, log.tell([view.record(row.position)]))
        for row in reversed(view.tables.rows(latest.limit(_LATEST_NOTES + MOST_REMINDERS)))
    ]
    ahead = [encounter for encounter in encounters(view) if not encounter.fight]
    reminder = previously(view)
    last, untold = written[-_LATEST_NOTES:], _untold(written, reminder)[-_LATEST_NOTES:]
    return Status(*_length(view), reminder, party(view), ahead, last, untold, purse_of(view))


def _length(view: View) -> tuple[int, int]:
    """The entries and the events that are seen, in the whole blocks and then in the rest."""
    own = counts.c.audience == GM if view.viewer == GM else seen(view, counts)
    sums = select(func.sum(counts.c.entries).filter(own), func.sum(counts.c.events).filter(own))
    query = sums.where(counts.c.position <= view.position)
    entries, events = (found or 0 for found in view.tables.rows(query)[0])
    [(counted,)] = view.tables.rows(last_block_end(view))
    rest = Counter(record.entry for record in view.records(counted))
    return entries + len(rest), view.position if view.viewer == GM else events + rest.total()


def _untold(
    written: list[tuple[str, LogEntry]], reminder: Episode | None
) -> list[tuple[str, LogEntry]]:
    told = render([passage.text for passage in reminder.passages] if reminder else "", "en")
    since = reminder.session.after if reminder and reminder.session else 0

    def is_news(record: Record) -> bool:
        note = vars(record.event)
        return note["text"] not in told and bool(record.position > since or note.get("subject"))

    return [(number, note) for number, note in written if is_news(note.records[0])]
