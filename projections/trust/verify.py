"""Checks an export against the seals that a player kept, with no campaign at hand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from edad.ledger.core.audience import TABLE
from edad.ledger.core.frozen import kind_of
from edad.ledger.entries.events import SecretsPinned
from edad.ledger.entries.ids import number_of
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message
from edad.projections.trust.exported import Exported, Flawed
from edad.projections.trust.findings import Finding, broken_seals

# Every entry has these for the GM alone.
_BOOKKEEPING = ("entry.recorded", "entry.merged", "entry.salted")


@dataclass
class Verified:
    """A seal vouches for `verified`, and for nothing `unsealed` or `private`."""

    entries: int = 0
    problems: list[Finding] = field(default_factory=list)
    verified: list[str] = field(default_factory=list)
    unsealed: list[str] = field(default_factory=list)
    # Those that hold a whisper or a secret, which the table chain leaves out.
    private: list[str] = field(default_factory=list)
    seals: dict[str, Seal] = field(default_factory=dict)


def verify(exported: Exported, seals: Sequence[Seal] = ()) -> Verified:
    found, public = Verified(), []
    wanted = {seal.entry for seal in seals}
    try:
        for entry, records in groupby(exported.records(), attrgetter("entry")):
            found.entries += 1
            head, private, pins = None, False, False
            for record in records:
                if record.audience == TABLE:
                    head, pins = record.table_hash, record.kind == kind_of(SecretsPinned)
                else:
                    private = private or record.kind not in _BOOKKEEPING
            if private:
                found.private.append(entry)
            if head:
                public.append(entry)
                if pins or entry in wanted:
                    found.seals[entry] = Seal.of(entry, head)
    except Flawed as flawed:
        found.problems.append(flawed.finding)
        return found
    first, last = (public[0], public[-1]) if public else ("0", "0")
    earlier = [seal for seal in seals if int(seal.entry) < number_of(first)]
    found.problems += (
        Finding(seal.entry, Message("audit.seal-before", entry=seal.entry, first=first))
        for seal in earlier
    )
    found.problems += broken_seals((s for s in seals if s not in earlier), found.seals, last)
    held = [public.index(s.entry) + 1 for s in seals if found.seals.get(s.entry) == s]
    reach = max(held, default=0)
    found.verified, found.unsealed = public[:reach], public[reach:]
    return found
