"""Checks that the record is as it was written, and that what is derived from it agrees."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from edad.ledger.campaign import Campaign
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message
from edad.projections.trust.audit_target import AuditTarget
from edad.projections.trust.chains import check_chains
from edad.projections.trust.findings import Finding, broken_seals

if TYPE_CHECKING:
    from edad.projections.trust.gm_overrides import Thrown
    from edad.projections.trust.stretches import Reexamined


@dataclass
class Audit:
    """`sound_upto` is the last whole entry before a break in the chains, when there is one."""

    entries: int
    problems: list[Finding]
    seals: list[Seal] = field(default_factory=list)
    sound_upto: str | None = None
    # None for a quick audit, and when the chains are too broken to go on.
    details: Reexamined | None = None

    def lists(self) -> dict[str, Sequence[Finding | Thrown]]:
        """What is worth knowing, and is no fault."""
        details = self.details
        return {**vars(details.discretion), "differences": details.differences} if details else {}


def audit(
    campaign: Campaign | AuditTarget,
    *,
    quick: bool = False,
    seals: Sequence[Seal] = (),
    progress: Callable[[int], None] = lambda done: None,
) -> Audit:
    """`progress` counts up to the number of events."""
    audited = (
        campaign if isinstance(campaign, AuditTarget) else AuditTarget(campaign.database, campaign)
    )
    whole = None if quick else audited.campaign
    with ThreadPoolExecutor() as beside:
        structure = beside.submit(lambda: whole and whole.database.fault())
        # The chains are a small part of a whole audit.
        sealed = [seal.entry for seal in seals]
        chains = check_chains(audited.rows, sealed, progress if quick else None)
    found = Audit(chains.entries, [], list(chains.seals.values()))
    if chains.broken:
        found.problems.append(chains.broken)
        found.sound_upto = chains.last
        seals = [seal for seal in seals if seal.entry in chains.seals]
    found.problems += broken_seals(seals, chains.seals, chains.last or "0")
    found.problems += chains.faults.values()
    if audited.refusal and not chains.broken:
        found.problems.append(Finding(None, Message("audit.unopened", cause=audited.refusal)))
        found.sound_upto = chains.last
    # With a wrong topic, a correction could go unseen by the fold.
    foldable = not chains.broken and "audit.topic-differs" not in chains.faults
    if whole and foldable:
        from edad.projections.trust.reexamining import reexamine

        if fault := structure.result():
            found.problems.append(Finding(None, Message("audit.structure", cause=fault)))
            return found
        found.details = reexamine(whole, progress)
        found.problems += found.details.problems
    return found
