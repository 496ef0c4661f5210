"""Entry numbers. The table's have no gaps, so that none gives a secret away.

An entry for the GM borrows the number before it (12a, 12b, … 12aa), and a whisper has its
recipient's own series (12-Anne-a).
"""

import re
from collections import Counter
from string import ascii_lowercase

from edad.ledger.core.audience import GM, TABLE, Audience, player, player_name
from edad.ledger.core.names import EntryId, normalise
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Stream

_NUMBER = re.compile(r"[0-9]{1,12}")
_SUFFIX = re.compile(r"[0-9]+(?:-(.+)-)?([a-z]*)")


def number_of(entry: str) -> int:
    found = _NUMBER.match(entry)
    if found is None:
        raise Refusal("entry.not-a-number", text=entry)
    return int(found.group())


def audience_of(entry: str) -> Audience:
    """The widest audience of an entry, which its number tells."""
    if entry.isdigit():
        return TABLE
    found = _SUFFIX.fullmatch(entry)
    return player(found[1]) if found and found[1] else GM


def _letters(count: int) -> str:
    count, last = divmod(count - 1, 26)
    return (_letters(count) if count else "") + ascii_lowercase[last]


class Numbering:
    """Gives the next entry its number."""

    def __init__(self, stream: Stream) -> None:
        self.number = number_of(stream.last.entry) if stream.last else 0
        self._stream = stream
        self._borrowed: dict[Audience, int] | None = None

    def peek(self) -> EntryId:
        return EntryId(str(self.number + 1))

    def take(self, audience: Audience) -> EntryId:
        if audience == TABLE:
            self.number += 1
            self._borrowed = {}
            return EntryId(str(self.number))
        if self._borrowed is None:
            self._borrowed = self._count_borrowed()
        self._borrowed[audience] = self._borrowed.get(audience, 0) + 1
        name = player_name(audience)
        series = f"-{name}-" if name else ""
        return EntryId(f"{self.number}{series}{_letters(self._borrowed[audience])}")

    def _count_borrowed(self) -> Counter[Audience]:
        entries = set()
        for record in self._stream.backward():
            if record.entry.isdigit():
                break
            entries.add(record.entry)
        return Counter(map(audience_of, entries))


def first_position(stream: Stream, number: int, near: int | None = None) -> int:
    """Where the entries of this number or a later one begin. Numbers only ever rise."""
    low, high = 1, stream.head + 1
    # Most entries that are cited are recent, so the search gallops back before it bisects.
    probe, step = min(near or stream.head, stream.head), 8
    while probe >= 1:
        if number_of(stream.at(probe).entry) < number:
            low = probe + 1
            break
        high, probe, step = probe, probe - step, step * 4
    while low < high:
        middle = (low + high) // 2
        if number_of(stream.at(middle).entry) < number:
            low = middle + 1
        else:
            high = middle
    return low


def locate(stream: Stream, text: str, near: int | None = None) -> tuple[EntryId, int, int]:
    """The id of the entry that was typed, and its first and last positions."""
    typed = text.strip().strip("#[]")
    number = number_of(typed)
    id, first, last = None, 0, 0
    for record in stream.forward(first_position(stream, number, near) - 1):
        if record.entry == id:
            last = record.position
        elif id or number_of(record.entry) != number:
            break
        elif normalise(record.entry) == normalise(typed):
            id, first, last = record.entry, record.position, record.position
    if id is None:
        raise Refusal("entry.unknown", entry=text)
    return id, first, last
