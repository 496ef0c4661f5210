"""The connection to a PostgreSQL server, which outlasts a restart, and the recorder on it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any

import psycopg
from eventsourcing.persistence import (
    ApplicationRecorder,
    Notification,
    OperationalError,
    Subscription,
)
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import retry
from psycopg.rows import dict_row
from psycopg.types.composite import register_composite

from edad.ledger.store.address import Address
from edad.ledger.store.application import STREAM

# How long a server that was there is waited for.
PATIENCE_SECONDS = 15.0


class Unreachable(Exception):
    """No connection could be made, for the reason that it holds."""


def connect(address: Address) -> psycopg.Connection[Any]:
    """Names without a schema are the campaign's own, whatever the role's settings say."""
    parameters: dict[str, Any] = address.parameters
    connection = psycopg.connect(**parameters, autocommit=True)
    connection.execute(
        "SELECT set_config('search_path', %s, false), set_config('lock_timeout', '30s', false),"
        " set_config('default_transaction_isolation', 'read committed', false),"
        " set_config('synchronous_commit',"
        "  replace(current_setting('synchronous_commit'), 'off', 'on'), false)",
        (address.schema,),
    )
    return connection


def cause_of(error: BaseException) -> str:
    """Its first line. The next ones may quote a row, which may be a secret."""
    return " ".join(str(error).strip().partition("\n")[0].split())


class ServerDatastore(PostgresDatastore):
    """One connection. The stock pool starts threads, and answers a wrong password with a
    timeout, so it is never opened."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._lock = RLock()
        self._open: psycopg.Connection[Any] | None = None
        self._patience = 0.0
        self._in_use = False
        super().__init__("", "", "", "", "", schema=address.schema, originator_id_type="text")

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        with self._lock:
            if self._open and self._open.closed and self._in_use:
                # The recorder's next attempt would fall outside its caller's transaction.
                raise psycopg.OperationalError("the connection was lost")
            if self._open is None or self._open.closed:
                self._open = self._connect()
                for composite in self.psycopg_type_adapters.values():
                    register_composite(composite, self._open)
            nested, self._in_use = self._in_use, True
            try:
                yield self._open
            except (psycopg.OperationalError, psycopg.InterfaceError) as error:
                # The recorder tries again on this one.
                raise OperationalError(str(error)) from error
            except KeyboardInterrupt:
                # It may have stopped half-way through an exchange.
                self.close()
                raise
            finally:
                self._in_use = nested

    def close(self) -> None:
        if self._open:
            self._open.close()

    def _connect(self) -> psycopg.Connection[Any]:
        deadline, self._patience = time.monotonic() + self._patience, 0
        while True:
            try:
                connection = connect(self._address)
            except (psycopg.Error, UnicodeError) as error:
                if time.monotonic() >= deadline:
                    raise Unreachable(cause_of(error)) from None
                time.sleep(0.1)
            else:
                connection.row_factory = dict_row
                self._patience = PATIENCE_SECONDS
                return connection


class PositionRecorder(PostgresAggregateRecorder, ApplicationRecorder):
    """Numbers notifications by position. The stock one needs a column that campaigns lack."""

    @retry(OperationalError, max_attempts=3, wait=0.2)
    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        first = (start or 0) + (not inclusive_of_start)
        last = 2**62 if stop is None else stop
        with self.datastore.cursor() as cursor:
            cursor.execute(
                "SELECT *, originator_version AS id FROM stored_events WHERE originator_id = %s"
                " AND originator_version BETWEEN %s AND %s"
                " AND (%s OR topic = ANY(%s)) ORDER BY originator_version LIMIT %s",
                (STREAM, first, last, not topics, list(topics), limit),
            )
            return [Notification(**row) for row in cursor]

    def max_notification_id(self) -> int | None:
        last = self.select_events(STREAM, desc=True, limit=1)
        return last[0].originator_version if last else None

    def subscribe(
        self, gt: int | None = None, topics: Sequence[str] = ()
    ) -> Subscription[ApplicationRecorder]:
        """As with the stock recorder for SQLite, readers ask for what is new."""
        raise NotImplementedError


class ServerFactory(PostgresFactory):
    def __init__(self, datastore: ServerDatastore) -> None:
        # The stock factory wants these, though libpq has read them from the address.
        keys = ("DBNAME", "HOST", "USER", "PASSWORD")
        super().__init__({f"POSTGRES_{key}": "unused" for key in keys})
        self.datastore = datastore

    def application_recorder(self) -> ApplicationRecorder:
        return PositionRecorder(self.datastore)
