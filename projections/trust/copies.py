"""New campaigns with the same hashes: a fork of one that is stored, or an export restored."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from pathlib import Path

from pydantic import ValidationError

from edad.ledger.campaign import Campaign
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId, normalise
from edad.ledger.core.system import load_system
from edad.ledger.entries.events import EntryRecorded
from edad.ledger.entries.ids import number_of
from edad.ledger.refusal import Refusal
from edad.ledger.store.application import text_of
from edad.ledger.store.record import Record
from edad.ledger.story.events import CampaignCreated
from edad.ledger.version import FORMAT
from edad.projections.trust.audit_target import AuditTarget
from edad.projections.trust.chains import check_chains
from edad.projections.trust.exported import Exported, Flawed
from edad.projections.trust.findings import Finding

_TELL_PROGRESS_EVERY = 2000


@dataclass
class Copy:
    """`damage` is what kept a fork from going further."""

    label: str
    entries: int = 0
    events: int = 0
    last: str = ""
    damage: Finding | None = None


def fork(
    audited: AuditTarget, target: str | Path, at: str | None, progress: Callable[[int], None]
) -> Copy:
    chains = check_chains(audited.rows)
    if chains.broken and not chains.entries:
        raise Refusal("audit.nothing-sound", cause=chains.broken.message)
    sound = islice(audited.rows(0), chains.position)
    records = (Record(position, text_of(state)) for position, _, state in sound)
    if at is None:
        copy = _found(target, records, progress)
        copy.damage = chains.broken
        return copy
    missing = Refusal("entry.unknown", entry=at)
    if chains.broken:
        missing = Refusal("audit.beyond-sound", entry=at, last=chains.last)
    return _found(target, _through(records, EntryId(at.strip().strip("#[]")), missing), progress)


def _through(records: Iterable[Record], entry: EntryId, missing: Refusal) -> Iterator[Record]:
    number = number_of(entry)
    for record in takewhile(lambda record: number_of(record.entry) <= number, records):
        yield record
        if _ends_entry(record) and normalise(record.entry) == normalise(entry):
            return
    raise missing


def restore(exported: Exported, label: str, target_for: Callable[[str], str | Path]) -> Copy:
    """`target_for` is given the campaign's name."""
    if not exported.for_gm:
        raise Refusal("audit.restore-not-gms", file=label)
    if not exported.from_the_start:
        raise Refusal("audit.restore-partial", file=label)
    try:
        records = _well_formed(exported.records())
        first = next(records)
        if not isinstance(created := first.event, CampaignCreated):
            raise Flawed(first.entry, "audit.malformed")
        if created.format > FORMAT:
            raise Refusal("store.newer", file=label, found=created.format, known=FORMAT)
        load_system(created.system)
        return _found(target_for(created.name), chain([first], records), lambda done: None)
    except Flawed as flawed:
        entry, cause = flawed.finding.entry or "?", flawed.finding.message
        raise Refusal("audit.restore-flawed", file=label, entry=entry, cause=cause) from None


def _well_formed(records: Iterable[Record]) -> Iterator[Record]:
    last = None
    for record in records:
        try:
            if isinstance(event := record.event, EntryRecorded):
                event.to_command()
        except (Refusal, ValidationError) as error:
            if isinstance(error, Refusal) and error.message.key == "store.unknown-type":
                raise
            raise Flawed(record.entry, "audit.malformed") from None
        if last and last.entry != record.entry and not _ends_entry(last):
            break
        yield (last := record)
    if last is None or not _ends_entry(last):
        raise Flawed(last.entry if last else None, "audit.unfinished")


def _ends_entry(record: Record) -> bool:
    return record.kind == kind_of(EntryRecorded) and not record.replaces


def _found(target: str | Path, records: Iterable[Record], progress: Callable[[int], None]) -> Copy:
    """The database takes them as they come, and a failure leaves no campaign behind."""

    def counted(copy: Copy) -> Iterator[Record]:
        for record in records:
            copy.entries += _ends_entry(record)
            copy.events, copy.last = record.position, record.entry
            if record.position % _TELL_PROGRESS_EVERY == 0:
                progress(record.position)
            yield record

    with Campaign.new(target) as campaign:
        campaign.database.create(counted(copy := Copy(campaign.database.label)))
    return copy
