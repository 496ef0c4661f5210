"""SQLAlchemy's way into a campaign's database."""

from sqlalchemy import Connection, Engine, NullPool, StaticPool, create_engine, event

from edad.ledger.store.database import Database
from edad.ledger.store.sqlite import SqliteFile, connect


def engine_for(database: Database) -> Engine:
    """A campaign that cannot be written to keeps its read tables in a temporary database."""
    assert isinstance(database, SqliteFile)
    if database.read_only or not database.exists:
        engine = create_engine("sqlite://", creator=lambda: connect(""), poolclass=StaticPool)
    else:
        uri = database.uri
        # No connection outlives its query, so closing the campaign leaves one whole file.
        engine = create_engine("sqlite://", creator=lambda: connect(uri), poolclass=NullPool)
    event.listen(engine, "begin", _begin)
    return engine


def _begin(connection: Connection) -> None:
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
