"""SQLAlchemy's way into a campaign's database.

A transaction that writes says so with the option `writes`, and is then the only one that does.
"""

from decimal import Decimal
from typing import Any
from zlib import crc32

from sqlalchemy import URL, Connection, Engine, NullPool, StaticPool, create_engine, event

from edad.ledger.store.database import Database
from edad.ledger.store.sqlite import SqliteFile, connect


def engine_for(database: Database) -> Engine:
    if database.read_only or not database.exists:
        return temporary_engine(database)
    if not isinstance(database, SqliteFile):
        return _server_engine(database)
    uri = database.uri
    # No connection outlives its query, so closing the campaign leaves one whole file.
    engine = create_engine("sqlite://", creator=lambda: connect(uri), poolclass=NullPool)
    event.listen(engine, "begin", _begin)
    return engine


def temporary_engine(database: Database) -> Engine:
    """For the read tables of a campaign that cannot be written to."""
    engine = create_engine("sqlite://", creator=lambda: connect(""), poolclass=StaticPool)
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
