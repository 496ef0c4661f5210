"""The connection to a PostgreSQL server, which outlasts a restart of it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

import psycopg
from psycopg.rows import dict_row

from edad.ledger.store.address import Address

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


class SingleConnection:
    """Takes the place of eventsourcing's pool, which starts threads, and answers a wrong
    password with a timeout."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._lock = RLock()
        self._open: psycopg.Connection[Any] | None = None
        self._patience = 0.0

    def open(self, *_: object) -> None:
        """The first use connects."""

    @contextmanager
    def connection(self) -> Iterator[psycopg.Connection[Any]]:
        with self._lock:
            if self._open is None or self._open.closed:
                self._open = self._connect()
            try:
                yield self._open
            except KeyboardInterrupt:
                # It may have stopped half-way through an exchange.
                self.close()
                raise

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
