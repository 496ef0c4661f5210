"""The slow part of an audit, for a record whose chains hold."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ValidationError

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM
from edad.ledger.core.names import EntryId
from edad.ledger.entries.history import Entry
from edad.ledger.entries.ids import Numbering, audience_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Stream
from edad.projections.trust.audit_target import AuditTarget
from edad.projections.trust.derived import check_tables, snapshot_agrees, snapshot_places
from edad.projections.trust.findings import Finding
from edad.projections.trust.gm_overrides import Discretion, Lister
from edad.projections.trust.refolding import Refolding, entries_forward
from edad.projections.trust.tampering import entry_of

_TELL_PROGRESS_EVERY = 500
# The share of the time, in tenths, that goes to deciding again; the rest goes to the read tables.
_DECIDING = 8


@dataclass
class Reexamined:
    """`differences` are where today's rules give another outcome, which is no fault."""

    problems: list[Finding]
    differences: list[Finding]
    discretion: Discretion


def reexamine(campaign: Campaign, progress: Callable[[int], None]) -> Reexamined:
    stream = campaign.stream
    found = Reexamined([], [], Discretion())
    refolding, places = Refolding(stream), snapshot_places(campaign)
    # On a stream that was never refreshed, the numbers start from the first.
    numbering = Numbering(Stream(campaign.database))
    faults: dict[str, Finding] = {}
    done = told = 0

    def fault(entry: Entry, message: Message) -> None:
        faults.setdefault(message.key, Finding(entry.id, message))

    try:
        lister = Lister(stream, found.discretion)
        for entry in entries_forward(stream):
            if (expected := numbering.take(audience_of(entry.id))) != entry.id:
                fault(entry, Message("audit.misnumbered", expected=expected))
            if difference := refolding.take(entry):
                found.differences.append(Finding(entry.id, difference))
            lister.take(entry, refolding.state)
            # Only a forged one lies within an entry, and it would be used all the same.
            within = range(entry.first, entry.last + 1)
            for viewer in {viewer for position in within for viewer in places.get(position, ())}:
                state = refolding.state if viewer == GM else refolding.known_by(viewer, entry)
                if not snapshot_agrees(campaign, viewer, entry.last, state):
                    fault(entry, Message("audit.snapshot-differs"))
            if (done := entry.last) >= told + _TELL_PROGRESS_EVERY:
                progress((told := done) * _DECIDING // 10)
    except (Refusal, ValidationError) as error:
        if isinstance(error, Refusal) and error.message.key.startswith("store.unknown"):
            raise
        malformed = Finding(_entry_after(campaign, done), Message("audit.malformed"))
        found.problems = [*faults.values(), malformed]
        return found

    def tables_done(position: int) -> None:
        progress((done * _DECIDING + position * (10 - _DECIDING)) // 10)

    found.problems = [*faults.values(), *check_tables(campaign, tables_done)]
    return found


def _entry_after(campaign: Campaign, position: int) -> EntryId | None:
    _, _, state = next(AuditTarget(campaign.database, campaign).rows(position))
    return entry_of(state)
