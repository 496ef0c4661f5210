"""What the ledger asks of a database, and its part that eventsourcing does for any of them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from edad.ledger.store.record import Record

STREAM = "campaign"


class Conflict(Exception):
    """Another writer got there first: reload, and decide again."""


class RecordMapper(Mapper[str]):
    """Stands in for the stock mapper, which imports whatever module a row names."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        record: Record = domain_event
        return StoredEvent(STREAM, record.position, record.type, record.stored.encode())

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return read_row(stored_event.originator_version, stored_event.state)


def read_row(position: int, state: object) -> Record:
    # Damaged bytes then fail the chain or the envelope, with the position to tell.
    text = state.decode(errors="replace") if isinstance(state, bytes) else str(state)
    return Record(position, text)


class LedgerApplication(Application[str]):
    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The stock method reads os.environ, where a stray variable could swap the store.
        return Environment(
            name, {"CREATE_TABLE": "no", "ORIGINATOR_ID_TYPE": "text", **(env or {})}
        )

    def construct_mapper(self) -> Mapper[str]:
        return RecordMapper(JSONTranscoder())


class Database(ABC):
    # How messages name it.
    label: str
    # False until the first append, for a campaign that is being made.
    exists: bool
    read_only: bool

    @abstractmethod
    def select(self, after: int, upto: int | None, limit: int, backward: bool) -> list[Record]:
        """Records with `after` < position ≤ `upto`."""

    @abstractmethod
    def select_types(self, types: Collection[str], after: int, upto: int) -> list[Record]: ...

    @abstractmethod
    def append(self, records: Sequence[Record]) -> None:
        """Stores all of them durably or none, and raises Conflict if a position is taken."""

    @abstractmethod
    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        """Reads disposable data; a failure gives no rows."""

    @abstractmethod
    def cache(self, statements: Sequence[tuple[str, Sequence[object]]]) -> None:
        """Writes disposable data in one transaction; a failure is not an error."""

    @abstractmethod
    def checkpoint(self) -> bool:
        """Makes a plain copy of the file whole, and says whether it is. It waits for nobody."""

    @abstractmethod
    def close(self) -> None: ...
