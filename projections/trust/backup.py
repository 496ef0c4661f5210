"""A copy of a campaign's events, each checked against the chains.

Stored events never change, so those up to one position are a whole campaign whoever is writing.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

from edad.ledger.campaign import Campaign
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Database
from edad.ledger.store.drafts import sync
from edad.ledger.store.record import Record
from edad.ledger.store.sqlite import SqliteFile
from edad.ledger.store.stream import Stream, Watcher
from edad.projections.processes import shared_out
from edad.projections.tables.sums import known_sound
from edad.projections.trust.chains import stretch_holds

STRETCH = 20_000
_TELL_PROGRESS_EVERY = 1000


def fill_backup(campaign: Campaign, copy: Database, watcher: Watcher) -> None:
    stream, source = campaign.stream, campaign.database
    if isinstance(source, SqliteFile) and isinstance(copy, SqliteFile):
        # If the quick copy fails, the slow one reports the cause and the position.
        with suppress(Refusal), watcher(2 * stream.stored) as advance:
            _copy_quickly(source, copy, stream.stored, advance)
    if not copy.exists:
        with watcher(stream.stored) as advance:
            copy.create(_checked_records(stream, advance))


def _copy_quickly(
    source: SqliteFile, copy: SqliteFile, upto: int, advance: Callable[[int], None]
) -> None:
    """The draft is checked while the disk takes it in: by its sums, and the rest by its chains."""
    with copy.copying(source, upto, advance) as draft, ThreadPoolExecutor() as beside:
        synced = beside.submit(sync, draft)
        rest = range(known_sound(source, draft, upto) + 1, upto + 1)
        stretches = [rest[after : after + STRETCH] for after in range(0, len(rest), STRETCH)]
        with closing(shared_out(partial(stretch_holds, draft), stretches)) as checks:
            for stretch, holds in zip(stretches, checks, strict=True):
                if not holds:
                    raise Refusal("store.corrupt", file=source.label)
                advance(upto + stretch[-1])
        synced.result()


def _checked_records(stream: Stream, advance: Callable[[int], None]) -> Iterator[Record]:
    last = None
    for record in stream.forward(0, stream.stored, checked=False):
        if Record.following(last, record.body).stored != record.stored:
            raise Refusal("store.damaged", position=record.position)
        if record.position % _TELL_PROGRESS_EVERY == 0:
            advance(record.position)
        yield (last := record)
