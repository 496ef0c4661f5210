"""Reads JSON lines back, and checks each event against the chains as it goes."""

import json
import re
from collections.abc import Iterable, Iterator

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.names import EntryId
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.record import Record
from edad.ledger.version import FORMAT
from edad.projections.trust.findings import Finding

_HASH = "[0-9a-f]{64}"
# The body is cut out, never parsed and written again, as its very bytes are what was hashed.
_EVENT = re.compile(
    rf'\{{(?:"full":"({_HASH})",)?(?:"table":"({_HASH})",)?'
    r'(?:"stored":("(?:[^"\\]|\\.)*"),)?"body":(\{.*\})\}'
)


class Flawed(Exception):
    """The file is an export, and is not as it was written."""

    def __init__(self, entry: EntryId | None, key: str, /, **values: object) -> None:
        self.finding = Finding(entry, Message(key, **values))


class Exported:
    """`label` names the file. A player's export has no full chain."""

    def __init__(self, lines: Iterable[str], label: str) -> None:
        self._lines = ((n, line.strip()) for n, line in enumerate(lines, 1) if line.strip())
        try:
            heading = json.loads(next(self._lines)[1])
            if heading["edad"] > FORMAT:
                raise Refusal("store.newer", file=label, found=heading["edad"], known=FORMAT)
            self.for_gm: bool = heading["viewer"] == GM
            self._table: str = heading["start"]["table"]
            self._full: str = heading["start"]["full"] if self.for_gm else ORIGIN
            if not all(re.fullmatch(_HASH, start) for start in (self._table, self._full)):
                raise ValueError(label)
        except (StopIteration, ValueError, KeyError, TypeError, RecursionError):
            raise Refusal("audit.not-an-export", file=label) from None
        self.from_the_start = self._table == self._full == ORIGIN

    def records(self) -> Iterator[Record]:
        """Raises Flawed at the first that is not as it was written."""
        entry = None
        for count, (number, line) in enumerate(self._lines):
            if (found := _EVENT.fullmatch(line)) is None:
                self._check_end(line, number, count, entry)
                return
            record = self._chained(count + 1, *found.groups())
            if record is None:
                named = re.match(r'\{"entry":"([^"]{1,100})"', found[4])
                raise Flawed(
                    EntryId(named[1]) if named else entry, "audit.line-altered", line=number
                )
            entry = record.entry
            yield record
        raise Flawed(entry, "audit.export-cut")

    def _chained(
        self, position: int, full: str | None, table: str | None, stored: str | None, shown: str
    ) -> Record | None:
        try:
            body = json.loads(stored) if stored else shown
            if table:
                self._table = link(self._table, body)
            if self.for_gm:
                self._full = link(self._full, body)
            record = Record(position, f"{self._full} {self._table} {body}")
            # Or a line could show another reader a second audience, after its data.
            json.loads(record.data)
        except (Refusal, ValueError, RecursionError):
            return None
        if stored and record.to_json() != shown:
            return None
        wanted = (
            self._full if self.for_gm else None,
            self._table if record.audience == TABLE else None,
        )
        return record if (full, table) == wanted else None

    def _check_end(self, line: str, number: int, count: int, entry: EntryId | None) -> None:
        more = next(self._lines, None)
        try:
            stated = json.loads(line)["end"]["events"]
        except (ValueError, KeyError, TypeError, RecursionError):
            key = "audit.line-unreadable" if more else "audit.export-cut"
            raise Flawed(entry, key, line=number) from None
        if more:
            raise Flawed(entry, "audit.line-unreadable", line=more[0])
        if stated != count:
            raise Flawed(entry, "audit.export-miscounted", stated=str(stated)[:20], found=count)
