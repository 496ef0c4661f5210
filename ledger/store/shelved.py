"""The table of shelved NPCs, one a row, kept beside the snapshots that cite their batches."""

from collections.abc import Collection, Iterator

from edad.ledger.core.state.shelf import Shelved, slot_of
from edad.ledger.store.database import Database, Statement

TABLE = (
    "CREATE TABLE IF NOT EXISTS shelved_npcs (id_slot INTEGER, name_slot INTEGER, batch TEXT,"
    " id TEXT, name TEXT, ordinal BIGINT, sheet TEXT, PRIMARY KEY (id_slot, batch, id))",
    "CREATE INDEX IF NOT EXISTS shelved_npcs_by_name ON shelved_npcs (name_slot)",
    "CREATE INDEX IF NOT EXISTS shelved_npcs_by_batch ON shelved_npcs (batch)",
)
_SELECT = "SELECT batch, id, name, ordinal, sheet FROM shelved_npcs"
_IN_SLOT = f"{_SELECT} WHERE id_slot = ? OR name_slot = ?"
_INSERT = "INSERT INTO shelved_npcs VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"


class ShelvedTable:
    """The batches that this process made are read from memory, so they cannot be lost."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._made: dict[str, list[Shelved]] = {}
        self._made_by_slot: dict[int, list[Shelved]] = {}
        self._unsaved: set[str] = set()

    def put(self, batch: str, rows: list[Shelved]) -> None:
        if batch not in self._made:
            self._made[batch] = rows
            for row in rows:
                for slot in row.slots():
                    self._made_by_slot.setdefault(slot, []).append(row)
        self._unsaved.add(batch)

    def get(self, batches: Collection[str], slot: int | None) -> list[Shelved]:
        if slot is None:
            rows = [row for batch in batches for row in self._made.get(batch, ())]
        else:
            rows = [row for row in self._made_by_slot.get(slot, ()) if row.batch in batches]
        if not all(map(self._made.__contains__, batches)):
            if slot is None:
                where = f"batch IN ({', '.join('?' * len(batches))})"
                found = self._database.query(f"{_SELECT} WHERE {where}", [*batches])
            else:
                found = self._database.query(_IN_SLOT, (slot, slot))
            rows += (Shelved(*r) for r in found if r[0] in batches and r[0] not in self._made)
        return rows

    def cited_by(self, state: bytes) -> list[str]:
        """The batches that have to be saved with a snapshot."""
        return [batch for batch in self._unsaved if batch.encode() in state]

    def saving(self, batches: Collection[str]) -> Iterator[Statement]:
        for batch in batches:
            for row in self._made[batch]:
                yield _INSERT, (slot_of(row.id), slot_of(row.name), *row)

    def saved(self, batches: Collection[str]) -> None:
        self._unsaved.difference_update(batches)

    def cleared(self) -> None:
        self._unsaved = set(self._made)
