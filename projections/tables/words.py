"""The words that each block of entries is told from, for `log --grep`.

They are those of the stored strings, so they are in no language: a user's text, a rule word's
id, a character's id. An event's kind is among them, as `told.KIND`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any

from edad.ledger.core.audience import TABLE
from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import CHARACTER_ID, normalise
from edad.ledger.entries.events import IMPORTED_ROLL, UNTOLD, EntryUndone, SecretShown
from edad.ledger.entries.ids import locate
from edad.ledger.health.events import WOUND_KINDS
from edad.ledger.store.record import Record
from edad.ledger.store.stream import Stream
from edad.ledger.store.types import is_latest

# Stands for an audience: the secret events that the GM may reveal with a fight.
REVEALABLE = "revealable"
_NUMBERS = ("dice.detailed", *WOUND_KINDS)
_WORD = re.compile(rf"{CHARACTER_ID}(?![^\W\d])|[^\W\d]+")
_FINGERPRINT = re.compile(r',"fingerprint":"\w+"')


@lru_cache(maxsize=4096)
def spaced(text: str) -> str:
    """Its words, each between spaces, with no accent, digit or sign. A character's id is one."""
    # A sentence may begin with a capital, and that of a dotless i is the usual I.
    words = _WORD.findall(normalise(text).replace("\u0131", "i"))
    return " ".join(["", *words, ""])


def words_in(records: Iterable[Record]) -> set[str]:
    """Each of their strings, `spaced`."""
    data = "".join([_data_of(record) for record in records if record.kind not in UNTOLD])
    # Far quicker than parsing. The n of an escaped new line only makes the next word longer.
    strings = data.replace("\\\\", " ").replace('\\"', " ").split('"')[1::2]
    return set(map(spaced, set(strings)))


def _data_of(record: Record) -> str:
    data = record.data
    if record.kind == "entry.shown" or "\\u" in data or not is_latest(record.type):
        return _written_again(record.event)
    if record.kind == IMPORTED_ROLL:
        data = _FINGERPRINT.sub("", data)
    return f'"told.{record.kind}"{data}'


def _written_again(event: Event) -> str:
    copies = event.events if isinstance(event, SecretShown) else ()
    shown = "".join(_written_again(copy.to_event()) for copy in copies)
    return f'"told.{kind_of(event)}"{event.to_json()}{shown}'


class BlockWords:
    """Give it the records of one block, some at a time."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._words: defaultdict[str, set[str]] = defaultdict(set)

    def take(self, records: Iterable[Record]) -> None:
        by_audience: defaultdict[str, list[Record]] = defaultdict(list)
        for record in records:
            by_audience[record.audience].append(record)
            if record.kind in _NUMBERS and record.audience != TABLE:
                by_audience[REVEALABLE].append(record)
            elif record.kind == "entry.undone":
                self.take(self._quoted_by(record))
        for audience, own in by_audience.items():
            self._words[audience] |= words_in(own)

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"audience": audience, "words": "".join(sorted(words))}
            for audience, words in sorted(self._words.items())
        ]

    def _quoted_by(self, record: Record) -> Iterator[Record]:
        """An undo is told with the words of what it takes back."""
        assert isinstance(record.event, EntryUndone)
        _, first, last = locate(self._stream, record.event.target, near=record.position)
        records = self._stream.forward(first - 1, min(last, record.position - 1))
        return takewhile(lambda quoted: quoted.kind != IMPORTED_ROLL, records)
