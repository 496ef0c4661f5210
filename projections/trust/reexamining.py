"""The slow part of an audit, for a record whose chains hold.

It is shared among the cores in stretches. Each starts from stored snapshots, which the stretches
before it hold against the events, so its findings count only once theirs are in.
"""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM
from edad.ledger.entries.timeline import Timeline
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Stream
from edad.projections.processes import cores, shared_out
from edad.projections.tables.store import read_tables
from edad.projections.trust.stretches import SNAPSHOT_DIFFERS, Examiner, Reexamined, Stretch

STRETCH = 20_000


def reexamine(campaign: Campaign, progress: Callable[[int], None]) -> Reexamined:
    # A campaign that cannot be written to never answers from its stored tables.
    examiner = Examiner(campaign, not campaign.database.read_only, progress)
    unread = None
    try:
        if examiner.with_tables:
            read_tables(campaign).catch_up()
    except Refusal as refusal:
        examiner.with_tables, unread = False, refusal
    found = in_stretches(examiner, _cuts(campaign.stream), cores())
    if unread and not found.malformed:
        raise unread
    return found


def in_stretches(examiner: Examiner, cuts: list[int], processes: int) -> Reexamined:
    """Each cut is the last position of an entry."""
    found, head = Reexamined(), examiner.campaign.stream.head
    stretches = [Stretch(after, upto, after) for after, upto in pairwise([0, *cuts, head])]
    with closing(shared_out(examiner, stretches, processes)) as results:
        for stretch, result in zip(stretches, results, strict=True):
            found.extend(result)
            if found.malformed:
                break
            if SNAPSHOT_DIFFERS.key in found.faults and stretch.upto < head:
                # The later stretches may start from the snapshot that is wrong.
                results.close()
                found.extend(examiner(Stretch(stretch.upto, head, stretch.trusted)))
                break
    return found


def _cuts(stream: Stream) -> list[int]:
    """Where the GM has a sound snapshot, as a stretch that has none would fold all before it."""
    snapshots = Timeline(stream).snapshots
    wanted = range(STRETCH, stream.head - STRETCH // 2, STRETCH)
    found = {snapshots.latest(GM, near).position for near in wanted}
    return [at for at in sorted(found) if at and stream.at(at).entry != stream.at(at + 1).entry]
