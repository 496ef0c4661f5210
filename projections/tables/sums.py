"""A checksum of the stored rows of each block whose chains hold, so that a backup need not follow
them again. It is asked for at the end of a session, so nothing here imports SQLAlchemy."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from operator import attrgetter
from pathlib import Path
from zlib import crc32

from edad.ledger.core.audience import TABLE
from edad.ledger.store.application import STREAM
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.connections import GARBLED, connect, uri_of
from edad.ledger.store.database import Database
from edad.ledger.store.record import BODY, Record

SUMS = "read_sums"
_KEPT = f"SELECT position, sums FROM {SUMS} WHERE position <= ? ORDER BY position"
_JOINED = """SELECT CAST(group_concat(originator_version) AS BLOB),
    CAST(group_concat(topic) AS BLOB), CAST(group_concat(state) AS BLOB) FROM stored_events
    WHERE originator_id = ? AND originator_version > ? AND originator_version <= ?"""
# An import makes one block, which may be too long to join at once.
_JOINED_AT_ONCE = 2000


class BlockSums:
    """Give it the records after `before`, some at a time. The stream checks their full chain."""

    def __init__(self, before: Record | None) -> None:
        self._table = before.table_hash if before else ORIGIN
        self._holds = True
        self._sums = [0, 0, 0]

    def take(self, records: list[Record]) -> None:
        table = self._table
        for audience, stored in map(attrgetter("audience", "stored"), records):
            if audience == TABLE:
                table = link(table, stored[BODY:])
            if stored[64:BODY] != f" {table} ":
                self._holds = False
        self._table = table
        columns = (map(attrgetter(name), records) for name in ("position", "type", "stored"))
        self._sums = _added(self._sums, (",".join(map(str, one)).encode() for one in columns))

    def rows(self) -> list[dict[str, object]]:
        return [{"sums": str(self._sums)}] if self._holds else []


def _added(sums: list[int], columns: Iterable[bytes]) -> list[int]:
    return [crc32(b",", crc32(column, sum)) for column, sum in zip(columns, sums, strict=True)]


def known_sound(campaign: Database, copy: Path, upto: int) -> int:
    """The position up to which a copy holds the very rows that the campaign's tables summed."""
    sound = 0
    with suppress(sqlite3.Error, *GARBLED), closing(connect(uri_of(copy, "mode=ro"))) as file:
        for end, kept in campaign.query(_KEPT, (upto,)):
            sums = [0, 0, 0]
            for after in range(sound, end, _JOINED_AT_ONCE) if isinstance(end, int) else ():
                bounds = (STREAM, after, min(after + _JOINED_AT_ONCE, end))
                sums = _added(
                    sums, (one or b"" for one in file.execute(_JOINED, bounds).fetchone())
                )
            if kept != str(sums) or not any(sums):
                break
            sound = end
    return sound
