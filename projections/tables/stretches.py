"""Makes the rows of a long record in stretches, which another process can take."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from edad.ledger.entries.ids import first_position, number_of
from edad.ledger.store.stream import Stream
from edad.projections.processes import shared_out
from edad.projections.tables.rows import Rows, batches
from edad.projections.tables.schema import EVENT_TABLES

STRETCH = 10_000
# One helper makes rows about as fast as this process stores them and folds their events.
_PROCESSES = 2


class Batch(NamedTuple):
    """The rows of whole entries up to a position, and the head of the full chain there."""

    position: int
    chain: str
    rows: Rows


def shared_batches(stream: Stream, after: int) -> Generator[Batch, None, None]:
    """For all that is stored after a position."""
    stretches = list(_stretches(stream, after))
    with closing(shared_out(partial(_made, stream), stretches, most=_PROCESSES)) as made:
        for (_, upto), (chain, rows) in zip(stretches, made, strict=True):
            yield Batch(upto, chain, dict(zip(EVENT_TABLES, rows, strict=True)))


def _stretches(stream: Stream, after: int) -> Iterator[tuple[int, int]]:
    while (near := after + STRETCH) < stream.stored:
        upto = first_position(stream, number_of(stream.at(near).entry) + 1) - 1
        # Forged numbers may fall, and the last one may go on in a script that is not yet stored.
        if not near <= upto < stream.stored:
            break
        yield after, upto
        after = upto
    if after < stream.stored:
        yield after, stream.stored


def _made(stream: Stream, stretch: tuple[int, int]) -> tuple[str, list[list[tuple[Any, ...]]]]:
    """The rows come without their tables, as a pickled table would come back as another."""
    after, upto = stretch
    [(last, rows)] = batches(stream, after, upto, upto - after)
    return last.full_hash, [rows[table] for table in EVENT_TABLES]
