"""Says what happened where a chain breaks: an entry altered, dropped, moved or inserted."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import islice, pairwise

from edad.ledger.core.names import EntryId
from edad.ledger.entries.ids import number_of
from edad.ledger.messages import Message
from edad.ledger.store.record import BODY
from edad.ledger.store.rows import START, Row, Unreadable
from edad.projections.trust.findings import Finding

# Gives the rows after a position.
Rows = Callable[[int], Iterator[Row]]
ENVELOPE = re.compile(rb'\{"entry":"([0-9][^"]*)","audience":"([^"]+)","type":"([^"]+)"')
# How far back to look for the place where rows were slipped in.
_LOOK_BACK = 5000


def entry_of(state: bytes) -> EntryId | None:
    found = ENVELOPE.match(state, BODY)
    return EntryId(found[1].decode(errors="replace")) if found else None


def diagnose(rows: Rows, sound: int, row: Row) -> tuple[Finding, int]:
    """`row` should have followed position `sound`. Also gives the last position to be trusted."""
    start = max(0, sound - _LOOK_BACK)
    earlier = [START] * (start == 0) + list(islice(_readable(rows, start), sound - start))
    before, state = earlier[-1][2], row[2]
    for (position, _, anchor), (_, _, successor) in pairwise(earlier):
        if _follows(anchor, state):
            # Either it is a second copy, or all that stands between it and its place is new.
            if successor == state:
                return _found(entry_of(state), "inserted"), sound
            return _found(entry_of(successor), "inserted"), position
    if not _follows(before, state):
        displaced, has_a_place = None, False
        for _, _, other in _readable(rows, row[0]):
            displaced = displaced or (other if _follows(before, other) else None)
            has_a_place = has_a_place or _follows(other, state)
            if displaced and has_a_place:
                here, there = entry_of(state), entry_of(displaced)
                key = "shuffled" if here == there else "moved"
                return _found(there, key, other=here), sound
        if displaced:
            return _found(entry_of(state), "inserted"), sound
    return _altered_or_dropped(rows, before, sound, row), sound


def _altered_or_dropped(rows: Rows, before: bytes, sound: int, row: Row) -> Finding:
    position, _, state = row
    _, _, following = next(_readable(rows, position), (0, b"", b""))
    previous, entry = entry_of(before), entry_of(state)
    unfinished = previous is not None and not _is_header(before)
    gap = position > sound + 1
    if _follows(before, state):
        return _found(entry, "renumbered" if gap else "altered")
    if _follows(_link(before[:64], state[BODY:]), following):
        # The next row still follows its body, so only its hash was touched.
        return _found(entry, "altered")
    if not (gap or _lacks_a_predecessor(before, state, following)):
        # Its own word is not to be trusted, so a neighbour says which entry it is part of.
        return _found(previous if unfinished else entry_of(following) or entry, "altered")
    if unfinished:
        return _found(previous, "part-dropped")
    expected = number_of(previous or "0") + 1
    if entry is None or number_of(entry) >= expected + entry.isdigit():
        return _found(EntryId(str(expected)), "dropped")
    return _found(entry, "dropped-before", previous=previous or "0")


def _lacks_a_predecessor(before: bytes, state: bytes, following: bytes) -> bool:
    """Whether the table chain or the numbers show that what the row followed is gone."""
    if (envelope := ENVELOPE.match(state, BODY)) is None:
        return False
    table, own = before[65:129], state[65:129]
    if envelope[2] == b"table":
        numbers = (number_of(entry_of(row) or "0") for row in (state, following))
        skips = min(numbers) > number_of(entry_of(before) or "0") + 1
        return skips or _link(table, state[BODY:]) == own
    # A secret repeats the table chain's head, unless it was the table's and has been hidden.
    shown = state[BODY : envelope.start(2)] + b"table" + state[envelope.end(2) :]
    return envelope[2].startswith((b"gm", b"player:")) and own not in (table, _link(table, shown))


def _readable(rows: Rows, after: int) -> Iterator[Row]:
    with suppress(Unreadable):
        yield from rows(after)


def _is_header(state: bytes) -> bool:
    envelope = state[BODY:].partition(b'"data":')[0]
    return b'"type":"entry.recorded.' in envelope and b'"replaces":' not in envelope


def _link(before: bytes, body: bytes) -> bytes:
    """As `link`, on bytes that may be no text."""
    return sha256(before + body).hexdigest().encode()


def _follows(before: bytes, state: bytes) -> bool:
    return _link(before[:64], state[BODY:]) == state[:64]


def _found(entry: EntryId | None, what: str, **values: object) -> Finding:
    return Finding(entry, Message(f"audit.{what}", **values))
