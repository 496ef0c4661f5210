"""eventsourcing's recorder and factory for a file."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple, cast
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteFactory

from edad.ledger.store.connections import FileDatastore


class _Row(NamedTuple):
    """The fields of a `StoredEvent`, which takes longer to make than its row does to read."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class FileRecorder(SQLiteApplicationRecorder):
    datastore: FileDatastore

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        given = {sign: bound for sign, bound in ((">", gt), ("<=", lte)) if bound is not None}
        within = "".join(f" AND originator_version {sign} ?" for sign in given)
        query = (
            f"SELECT {', '.join(_Row._fields)} FROM {self.events_table_name}"
            f" WHERE originator_id = ?{within}"
            f" ORDER BY originator_version {'DESC' if desc else 'ASC'} LIMIT ?"
        )
        values = (originator_id, *given.values(), -1 if limit is None else limit)
        with self.datastore.connection() as connection:
            rows = connection.execute(query, values).fetchall()
        return cast(list[StoredEvent], [*map(tuple.__new__, repeat(_Row), rows)])


class FileFactory(SQLiteFactory):
    application_recorder_class = FileRecorder

    def __init__(self, datastore: FileDatastore) -> None:
        super().__init__({self.SQLITE_DBNAME: datastore.uri, self.CREATE_TABLE: "no"})
        self.datastore = datastore
