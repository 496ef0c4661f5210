"""Where two copies of a campaign part, and what each has recorded since."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import takewhile

from pydantic import ValidationError

from edad.ledger.entries.history import Entry, entries_backward
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream


@dataclass
class Divergence:
    """`position` ends the last entry that both copies hold byte for byte."""

    position: int
    ours: list[Entry]
    theirs: list[Entry]
    # By its number there, each of their later entries that an earlier merge gave to both copies.
    shared: dict[str, Entry]


def diverge(ours: Stream, other: Stream) -> Divergence:
    label = other.database.label
    try:
        position = _last_common(ours, other)
        theirs = _checked_entries(other, position) if position else []
    except Refusal as refusal:
        if refusal.message.key != "store.damaged":
            raise
        raise Refusal("merge.damaged", file=label) from None
    if not position:
        raise Refusal("merge.unrelated", file=label)
    own = _entries_after(ours, position)
    held = {_identity(entry): entry for entry in own}
    shared = {str(e.id): held[_identity(e)] for e in theirs if _identity(e) in held}
    return Divergence(position, own, theirs, shared)


def _identity(entry: Entry) -> tuple[str, str]:
    """A merged entry keeps both. The time tells apart two requests that were given one id."""
    return entry.header.request, entry.records[0].time


def _last_common(ours: Stream, other: Stream) -> int:
    def differs(position: int) -> bool:
        one, two = (next(s.forward(position - 1, position, checked=False)) for s in (ours, other))
        return one.full_hash != two.full_hash

    position = bisect_left(range(1, min(ours.head, other.head) + 1), True, key=differs)
    # Two entries typed in the same second may begin alike.
    while 0 < position < ours.head and ours.at(position).entry == ours.at(position + 1).entry:
        position -= 1
    return position


def _entries_after(stream: Stream, position: int) -> list[Entry]:
    later = takewhile(lambda entry: entry.last > position, entries_backward(stream))
    return list(later)[::-1]


def _checked_entries(stream: Stream, position: int) -> list[Entry]:
    """Both chains hold, every event and command can be read, and each entry has its end."""
    last = stream.at(position)
    for record in stream.forward(position):
        if Record.following(last, record.body).stored != record.stored:
            raise Refusal("store.damaged", position=record.position)
        last = record.holding(record.event)
    entries = _entries_after(stream, position)
    for entry in entries:
        try:
            entry.header.to_command()
        except ValidationError:
            raise Refusal("store.damaged", position=entry.last) from None
    return entries
