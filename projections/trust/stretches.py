"""Reexamines one stretch of a campaign, in one reading. Any process can do it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from edad.ledger.campaign import Campaign
from edad.ledger.entries.history import Entry
from edad.ledger.entries.ids import Numbering, audience_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Stream
from edad.projections.tables.rows import batches
from edad.projections.tables.store import read_tables
from edad.projections.trust.audit_target import AuditTarget
from edad.projections.trust.derived import StoredSnapshots, StoredTables
from edad.projections.trust.findings import Finding
from edad.projections.trust.gm_overrides import Discretion, Lister
from edad.projections.trust.refolding import Refolding, entries_forward
from edad.projections.trust.rereading import AHEAD, Rereading
from edad.projections.trust.tampering import entry_of

SNAPSHOT_DIFFERS = Message("audit.snapshot-differs")
_TELL_PROGRESS_EVERY = 500
# A query of each read table takes as long as reexamining a hundred records.
_QUERY_EVERY = 25_000


class Stretch(NamedTuple):
    """Whole entries. It may start from the snapshots that are stored up to `trusted`."""

    after: int
    upto: int
    trusted: int


@dataclass
class Reexamined:
    """`differences` are where today's rules give another outcome, which is no fault."""

    differences: list[Finding] = field(default_factory=list)
    discretion: Discretion = field(default_factory=Discretion)
    # The first of each kind, and the first in each table.
    faults: dict[str, Finding] = field(default_factory=dict)
    in_tables: dict[Message, Finding] = field(default_factory=dict)
    # Nothing after it is reexamined.
    malformed: Finding | None = None

    @property
    def problems(self) -> list[Finding]:
        last = [self.malformed] if self.malformed else self.in_tables.values()
        return [*self.faults.values(), *last]

    def fault(self, entry: Entry, message: Message) -> None:
        self.faults.setdefault(message.key, Finding(entry.id, message))

    def extend(self, later: Reexamined) -> None:
        self.differences += later.differences
        self.discretion.extend(later.discretion)
        self.faults = {**self.faults, **later.faults, **self.faults}
        self.in_tables = {**self.in_tables, **later.in_tables, **self.in_tables}
        self.malformed = later.malformed


@dataclass
class Examiner:
    """Sent to another process, it tells no progress."""

    campaign: Campaign
    with_tables: bool
    progress: Callable[[int], None] = lambda position: None

    def __reduce__(self) -> tuple[Callable[..., Examiner], tuple[object, ...]]:
        return Examiner, (self.campaign, self.with_tables)

    def __call__(self, stretch: Stretch) -> Reexamined:
        found, (after, upto, trusted) = Reexamined(), stretch
        done = told = after
        try:
            stream = Rereading(self.campaign.stream, upto)
            numbering = Numbering(Rereading(stream, after))
            refolding = Refolding(stream, after, trusted)
            lister = Lister(refolding.timeline, found.discretion)
            snapshots = StoredSnapshots(stream, after, trusted)
            for entry in self._entries(stream, after, found):
                if (expected := numbering.take(audience_of(entry.id))) != entry.id:
                    found.fault(entry, Message("audit.misnumbered", expected=expected))
                if difference := refolding.take(entry):
                    found.differences.append(Finding(entry.id, difference))
                lister.take(entry, refolding.state)
                if not snapshots.agree(entry, refolding):
                    found.fault(entry, SNAPSHOT_DIFFERS)
                if (done := entry.last) >= told + _TELL_PROGRESS_EVERY:
                    self.progress(told := done)
            stream.let_go()
        except (Refusal, ValidationError) as error:
            found.malformed = self._malformed(error, done)
        return found

    def _entries(self, stream: Stream, after: int, found: Reexamined) -> Iterator[Entry]:
        """It checks the read tables on its way, while the stream still holds the same records."""
        if not self.with_tables:
            yield from entries_forward(stream, after)
            return
        tables = StoredTables(read_tables(self.campaign), after)
        for last, rows in batches(stream, after, stream.head, AHEAD):
            tables.expect(rows)
            yield from entries_forward(stream, after, last.position)
            after = last.position
            if after >= min(stream.head, tables.after + _QUERY_EVERY):
                for finding in tables.faults(after):
                    found.in_tables.setdefault(finding.message, finding)

    def _malformed(self, error: Refusal | ValidationError, done: int) -> Finding:
        if isinstance(error, Refusal):
            if error.message.key.startswith("store.unknown"):
                raise error
            if isinstance(position := error.message.values.get("position"), int):
                done = position - 1
        _, _, state = next(AuditTarget(self.campaign.database, self.campaign).rows(done))
        return Finding(entry_of(state), Message("audit.malformed"))
