"""SQLAlchemy's way into a campaign's database.

A transaction that writes says so with the option `writes`, and is then the only one that does.
"""

import sqlite3
from decimal import Decimal
from typing import Any
from zlib import crc32

from sqlalchemy import URL, Connection, Engine, NullPool, StaticPool, create_engine, event
from sqlalchemy.exc import InvalidRequestError

from edad.ledger.store.connections import connect
from edad.ledger.store.database import Database
from edad.ledger.store.sqlite import SqliteFile


def engine_for(database: Database) -> Engine:
    if database.read_only or not database.exists:
        return temporary_engine(database)
    if not isinstance(database, SqliteFile):
        return _server_engine(database)
    return _file_engine(database)


def _file_engine(database: SqliteFile) -> Engine:
    def create() -> sqlite3.Connection:
        connection = connect(database.uri)
        # Spilling takes the lock that keeps readers out, and this process reads events meanwhile.
        connection.execute("PRAGMA cache_spill = OFF")
        # Wiping a dropped table would then hold all its pages in memory.
        connection.execute("PRAGMA secure_delete = FAST")
        return connection

    def begin(connection: Connection) -> None:
        if _writes(connection) and not database.takes_cache:
            raise InvalidRequestError("a reading leaves this file as it is")
        _begin(connection)
        if _writes(connection):
            database.check_head()

    # No connection outlives its query, so each reaches the file that bears the name.
    engine = create_engine("sqlite://", creator=create, poolclass=NullPool)
    event.listen(engine, "begin", begin)
    return engine


def temporary_engine(database: Database) -> Engine:
    """For the read tables of a campaign that cannot be written to."""

    def create() -> sqlite3.Connection:
        connection = connect("")
        # The disk may be full, and small tables then need nothing of it.
        connection.execute("PRAGMA journal_mode = MEMORY")
        return connection

    engine = create_engine("sqlite://", creator=create, poolclass=StaticPool)
    event.listen(engine, "begin", _begin)
    database.closing.callback(engine.dispose)
    return engine


def _writes(connection: Connection) -> bool:
    return bool(connection.get_execution_options().get("writes"))


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if _writes(connection) else "BEGIN")


def _server_engine(database: Database) -> Engine:
    from psycopg.types.numeric import NumericLoader

    from edad.ledger.store import server
    from edad.ledger.store.postgres import PostgresSchema

    assert isinstance(database, PostgresSchema)
    address = database.address

    class WholeLoader(NumericLoader):
        """A sum of whole numbers stays one, as it does in a file."""

        def load(self, data: Any) -> Any:
            number: Decimal = super().load(data)
            return int(number) if number == number.to_integral_value() else number

    def create() -> Any:
        connection = server.connect(address)
        connection.adapters.register_loader("numeric", WholeLoader)
        connection.autocommit = False
        return connection

    def lock(connection: Connection) -> None:
        kind = "pg_advisory_xact_lock" if _writes(connection) else "pg_advisory_xact_lock_shared"
        connection.exec_driver_sql(f"SELECT {kind}({crc32(address.schema.encode())})")

    # The URL only chooses the dialect, so no error of SQLAlchemy's can quote a password.
    engine = create_engine(URL.create("postgresql+psycopg"), creator=create, pool_size=1)
    event.listen(engine, "begin", lock)
    database.closing.callback(engine.dispose)
    return engine
