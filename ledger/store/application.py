"""The ledger as an eventsourcing application: one sequence of records, and no aggregate."""

from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record

STREAM = "campaign"
PAGE = 2000


def text_of(state: object) -> str:
    # Damaged bytes then fail the chain or the envelope, with the position to tell.
    return state.decode("utf-8", "replace") if isinstance(state, bytes) else str(state)


class RecordMapper(Mapper[str]):
    """Stands in for the stock mapper, which imports whatever module a row names."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        record: Record = domain_event
        return StoredEvent(STREAM, record.position, record.type, record.stored.encode())

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        position: object = stored_event.originator_version
        if not isinstance(position, int):
            raise Refusal("store.damaged", position="?")
        return Record(position, text_of(stored_event.state))


class Ledger(Application[str]):
    """A notification's id is its record's position."""

    log_section_size = PAGE

    def __init__(self, factory: InfrastructureFactory[Any]) -> None:
        self._given_factory = factory
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Leaves out the process's variables, where a stray one could change the store."""
        return Environment(name, env)

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self._given_factory

    def construct_mapper(self) -> Mapper[str]:
        return RecordMapper(self.construct_transcoder())
