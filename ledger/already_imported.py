"""What earlier imports brought in, so that nothing comes in twice."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import takewhile
from typing import TypeVar

from edad.ledger.core.command import Command
from edad.ledger.core.frozen import kind_of
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.corrections import Corrections
from edad.ledger.entries.events import EntryRecorded
from edad.ledger.entries.history import events_in
from edad.ledger.imports.events import RollImported, RollsImported, RowsImported
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record

C = TypeVar("C", bound=Command)
# The share of an earlier import that a file must hold to be a later version of it.
_SAME_FILE = 0.9


class Fingerprints:
    """Names each row by its facts, and by how many just like it came before in its file.

    Fingerprints are stored, so what goes into one never changes.
    """

    def __init__(self) -> None:
        self._seen: Counter[bytes] = Counter()

    def of(self, *facts: object) -> str:
        digest = sha256(json.dumps(facts, default=str).encode()).digest()[:16]
        self._seen[digest] += 1
        return sha256(b"%s %d" % (digest, self._seen[digest])).hexdigest()[:24]


def _standing(reader: Reader, announcement: str) -> Iterator[Iterator[Record]]:
    """The records of each import that was not undone, from its announcement on."""
    corrections, met = reader.corrections(), set()
    for first in reader.records_of([announcement]):
        if not (first.replaces or corrections.is_undone(first) or first.entry in met):
            met.add(first.entry)
            yield _rest_of_entry(reader, first)


def _rest_of_entry(reader: Reader, first: Record) -> Iterator[Record]:
    return takewhile(lambda record: record.entry == first.entry, reader.records(first.position))


def earlier_rolls(reader: Reader) -> Iterator[list[str]]:
    """The fingerprints of each import of rolls."""
    for records in _standing(reader, kind_of(RollsImported)):
        yield [r.event.fingerprint for r in records if isinstance(r.event, RollImported)]


def earlier_commands(reader: Reader, kind: type[C]) -> Iterator[C]:
    for records in _standing(reader, kind_of(RowsImported)):
        for header in events_in(list(records), EntryRecorded):
            if isinstance(command := header.to_command(), kind):
                yield command


class OwnEntries:
    """Recognises the campaign's own entries in an export of it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    @cached_property
    def _corrections(self) -> Corrections:
        return self._reader.corrections()

    def holds(self, entry: str, time: str, faces: list[int]) -> bool:
        """Whether an entry of that number stands, and is that roll or import, made just then."""
        try:
            id, first, last = self._reader.locate(entry)
        except Refusal:
            return False
        if (
            id in self._corrections.undone
            or next(self._reader.records(first - 1)).time[:19] != time[:19]
        ):
            return False
        for record in self._reader.records(first - 1, last):
            event = record.event
            if isinstance(event, Rolled) and [die.face for die in event.dice] == faces:
                return True
            if isinstance(event, RollsImported):
                return not faces
        return False


def already_in(rows: Sequence[str], undated: set[str], imports: Iterable[list[str]]) -> set[str]:
    """Which of a file's fingerprints the earlier imports hold.

    Undated rows of two unrelated files can be alike by chance, so they count only when the file is
    a version of the earlier one: it holds nearly all of it, or is its beginning.
    """
    present = set(rows)
    known: set[str] = set()
    for earlier in imports:
        shared = present.intersection(earlier)
        same_file = len(shared) >= _SAME_FILE * len(earlier) or earlier[: len(rows)] == list(rows)
        known |= shared if same_file else shared - undated
    return known
