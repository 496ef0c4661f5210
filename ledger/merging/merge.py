"""Takes a copy that is only ahead as it is, and otherwise decides its entries again after ours."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import chain

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Dice, read_faces
from edad.ledger.core.lookup import sender_of
from edad.ledger.core.names import EntryId
from edad.ledger.entries.commands import LeaveOut, Undo
from edad.ledger.entries.events import EntryMerged, SecretsPinned
from edad.ledger.entries.history import Entry, entries_backward, events_in
from edad.ledger.entries.ids import Numbering, locate
from edad.ledger.entries.revision import Revising
from edad.ledger.entries.seals import Seal
from edad.ledger.entries.writing import Receipt, Writer
from edad.ledger.imports.events import RollImported
from edad.ledger.merging.citations import Citations
from edad.ledger.merging.divergence import Divergence, diverge
from edad.ledger.merging.imports import only_new
from edad.ledger.messages import Message
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal, RuleBroken
from edad.ledger.store.stream import Stream

# These refusals mean that both copies did the same thing, which needs doing only once.
_DONE_HERE = (
    "entry.already-revealed",
    "entry.fight-already-revealed",
    "entry.unchanged",
    "merge.already-imported",
)
# The entry to undo was undone here too, or was left out.
_UNDONE_HERE = ("entry.already-undone", "entry.not-undoable")
# These warnings were given when the entry was typed.
_OF_TYPING = ("dice.unused", "entry.one-roll-only")


@dataclass
class Merged:
    """`ours` and `theirs` count the entries that only one copy had. Numbers are the other's."""

    common: int
    ours: int
    theirs: int
    byte_for_byte: bool
    # The number here of each entry that came in.
    entries: dict[EntryId, EntryId] = field(default_factory=dict)
    # Those that do not come out as they did there.
    changed: list[EntryId] = field(default_factory=list)
    left_out: dict[EntryId, Message] = field(default_factory=dict)
    # Each seal of the other copy that does not hold here, and the one made in its place.
    seals: dict[Seal, Seal | None] = field(default_factory=dict)
    warnings: list[tuple[EntryId, Message]] = field(default_factory=list)

    def summary(self, file: str, *, dry_run: bool) -> list[Message]:
        counts = Message("merge.counts", common=self.common, ours=self.ours, theirs=self.theirs)
        if not (numbers := list(self.entries.values())):
            return [counts, Message("merge.nothing-new", file=file)]
        span = f"{numbers[0]} … {numbers[-1]}" if numbers[1:] else numbers[0]
        how = Message("merge.as-they-are" if self.byte_for_byte else "merge.after-ours")
        key = "merge.would-merge" if dry_run else "merge.merged"
        return [counts, Message(key, count=len(numbers), span=span, how=how)]

    def remarks(self, *, dry_run: bool) -> list[Message]:
        """What did not come in as it was."""
        said = [Message("merge.changed", entry=id, here=self.entries[id]) for id in self.changed]
        said += [Message("merge.warned", entry=id, text=text) for id, text in self.warnings]
        said += [Message("merge.left-out", entry=id, why=why) for id, why in self.left_out.items()]
        for old, new in self.seals.items():
            key = "merge.seal-replaced" if new and not dry_run else "merge.seal-void"
            said.append(Message(key, seal=str(old), new=str(new)))
        return said


class Misfit(Refusal):
    """An entry of the other copy is refused here."""

    def __init__(self, entry: Entry, refusal: Refusal, file: str) -> None:
        super().__init__("merge.misfit", entry=entry.id, file=file, cause=refusal.message)
        self.entry = entry
        self.breaks_rule = isinstance(refusal, RuleBroken)
        self.advice: list[Message] = []

    def lines(self) -> list[Message]:
        return [*super().lines(), *self.advice]


def merge(
    campaign: Campaign,
    other: Campaign,
    *,
    without: Collection[str] = (),
    force: str | None = None,
    dry_run: bool = False,
) -> Merged:
    """All or nothing. `force` is the GM's ruling, for the entries that now break a game rule."""
    stream = campaign.stream

    def work() -> Merged:
        # An empty rehearsal makes the campaign count its entries afresh, after those staged here.
        campaign.rehearse(lambda: None)
        found = diverge(stream, other.stream)
        unwanted = {locate(other.stream, text)[0] for text in without}
        if kept := unwanted - {entry.id for entry in found.theirs}:
            raise Refusal("merge.in-both", entry=min(kept))
        shared = len(found.shared)
        merged = Merged(
            common=sum(1 for _ in entries_backward(stream, found.position)) + shared,
            ours=len(found.ours) - shared,
            theirs=len(found.theirs) - shared,
            byte_for_byte=not (found.ours or unwanted),
        )
        if merged.byte_for_byte:
            for record in other.stream.forward(found.position):
                stream.stage(record.body)
            merged.entries = {entry.id: entry.id for entry in found.theirs}
        else:
            _Merger(campaign, other.stream, merged, force).bring_in(found, unwanted)
        return merged

    return campaign.rehearse(work) if dry_run else campaign.batch(work)


class _Merger:
    def __init__(self, campaign: Campaign, other: Stream, merged: Merged, force: str | None):
        self._campaign = campaign
        self._timeline = campaign.timeline
        self._stream = campaign.stream
        self._other = other
        self._merged = merged
        self._force = force
        self._citations = Citations(other)
        self._numbering = Numbering(self._stream)
        self._state = campaign.timeline.state(GM, self._stream.head)

    def bring_in(self, found: Divergence, unwanted: Collection[EntryId]) -> None:
        merged = self._merged
        for standing in found.theirs:
            # As it was first written: each correction of it comes in its own turn.
            entry = replace(standing, restated_by=[])
            if twin := found.shared.get(entry.id):
                self._citations.pair(entry, twin.records, self._state)
                continue
            taken = Message("merge.as-asked") if entry.id in unwanted else self._try(entry)
            receipt = self._write(entry, LeaveOut()) if isinstance(taken, Message) else taken
            self._citations.pair(entry, receipt.records, self._state)
            if isinstance(taken, Message):
                merged.left_out[entry.id] = taken
            else:
                merged.entries[entry.id] = receipt.entry
                if not self._citations.same_outcome(entry.records, receipt.records):
                    merged.changed.append(entry.id)
                said = (w for w in receipt.warnings if w.key not in _OF_TYPING)
                merged.warnings += ((entry.id, warning) for warning in said)
            if events_in(entry.records, SecretsPinned):
                seal = Seal.of(receipt.entry, receipt.records[-1].table_hash)
                old = Seal.of(entry.id, entry.records[-1].table_hash)
                merged.seals[old] = seal if receipt is taken else None

    def _try(self, entry: Entry) -> Receipt | Message:
        """The new entry, or why nothing is lost by leaving it out."""
        command = self._citations.command(entry)
        try:
            try:
                return self._write(entry, command)
            except RuleBroken:
                if self._force is None:
                    raise
                return self._write(entry, command.model_copy(update={"force": self._force}))
        except Refusal as refusal:
            if refusal.is_of_storage:
                raise
            key = refusal.message.key
            if key in _DONE_HERE or (isinstance(command, Undo) and key in _UNDONE_HERE):
                return Message("merge.done-here")
            if entry.undone_by:
                return Message("merge.undone-there")
            raise Misfit(entry, refusal, self._other.database.label) from None

    def _write(self, entry: Entry, command: Command) -> Receipt:
        citations, left_out = self._citations, isinstance(command, LeaveOut)
        if entry.audience == TABLE:
            # The dice of an action are keyed by the entry that declares it.
            citations.entries[entry.id] = self._numbering.peek()
        records = self._other.forward(entry.first - 1, entry.last) if entry.imported else ()
        rolls = [
            (record.audience, citations.recast(record.event))
            for record in records
            if isinstance(record.event, RollImported) and not left_out
        ]
        command, rolls = only_new(Reader(self._campaign), command, rolls)
        d = Decision(
            self._state,
            command,
            citations.dice(entry),
            entry=self._numbering.peek(),
            request=entry.header.request,
            sender=GM if left_out else sender_of(self._state, entry.records[0].sender),
            resolved={} if left_out else citations.resolved(entry),
        )
        mark = [(GM, EntryMerged(was=entry.id, left_out=left_out))]
        writer = Writer(self._timeline, self._numbering, entry.records[0].time)
        try:
            if isinstance(command, Revising):
                # Its typed faces say what changes, and the others stand in for chance.
                queue = read_faces(command.dice, lambda name: d.character(name).id)
                d.dice = Dice(queue=queue, rolled_elsewhere=d.dice.recorded)
            receipt = writer.record(d, lambda: chain(mark, rolls))
        except Refusal:
            self._state = self._timeline.state(GM, self._stream.head)
            raise
        self._state = receipt.state
        self._timeline.note(GM, receipt.records[-1], receipt.state)
        return receipt
