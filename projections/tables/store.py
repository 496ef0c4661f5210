"""Keeps the read tables caught up with the events, and answers queries from them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Executable, Row, insert, select, update
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from edad.ledger.campaign import Campaign
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN
from edad.ledger.store.stream import Stream
from edad.ledger.version import VERSION
from edad.projections.tables.engines import engine_for
from edad.projections.tables.rows import Rows, batches
from edad.projections.tables.schema import TABLES_VERSION, checkpoint, metadata

# Told the position reached.
Progress = Callable[[int], None]
_VERSION = f"{VERSION} {TABLES_VERSION}"


class ReadTables:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.for_new_campaign = not stream.database.exists
        self._engine = engine_for(stream.database)
        self._writer = self._engine.execution_options(writes=True)
        self._position: int | None = None

    def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._explained():
            try:
                return self._answer(query)
            except DBAPIError:
                # The tables are disposable, so damage to them is mended, not reported.
                self.rebuild()
                return self._answer(query)

    def rebuild(self, progress: Progress | None = None) -> None:
        with self._explained():
            self._start_again()
            self.catch_up(progress)

    def catch_up(self, progress: Progress | None = None) -> None:
        stored = self._stream.stored
        while self._position is None or self._position < stored:
            self._position = self._checkpoint()
            for last, rows in batches(self._stream, self._position, stored):
                with self._writer.begin() as connection:
                    # Compare and swap: of two processes that catch up at once, one goes on.
                    move = update(checkpoint).values(position=last.position, chain=last.full_hash)
                    if not connection.execute(
                        move.where(checkpoint.c.position == self._position)
                    ).rowcount:
                        break
                    _insert(connection, rows)
                self._position = last.position
                if progress:
                    progress(last.position)

    def _answer(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        self.catch_up()
        stream = self._stream
        if not stream.pending:
            with self._engine.connect() as connection:
                return connection.execute(query).all()
        # The rows of a script that is not yet appended last as long as the query.
        with self._writer.connect() as connection:
            for table in metadata.sorted_tables:
                if table is not checkpoint:
                    connection.execute(table.delete().where(table.c.position > stream.stored))
            for _, rows in batches(stream, stream.stored, stream.head):
                _insert(connection, rows)
            return connection.execute(query).all()

    def _checkpoint(self) -> int:
        """How far the tables go, once it is sure that they were made from these very events."""
        try:
            with self._engine.connect() as connection:
                found = connection.execute(select(checkpoint)).one()
            if found.version == _VERSION and isinstance(position := found.position, int):
                # Another process may have read further than this one has refreshed.
                rows = self._stream.database.select(position - 1, position, 1, backward=False)
                if found.chain == (rows[0].full_hash if rows else ORIGIN):
                    return position
        except SQLAlchemyError:
            pass
        self._start_again()
        return 0

    def _start_again(self) -> None:
        with self._writer.begin() as connection:
            metadata.drop_all(connection)
            metadata.create_all(connection)
            start = insert(checkpoint).values(id=1, version=_VERSION, position=0, chain=ORIGIN)
            connection.execute(start)
        self._position = None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            label = self._stream.database.label
            raise Refusal("store.failed", file=label, cause=str(error.orig)) from None


def _insert(connection: Connection, rows: Rows) -> None:
    for table, values in rows.items():
        if values:
            connection.execute(insert(table), values)


_OPEN: WeakKeyDictionary[Campaign, ReadTables] = WeakKeyDictionary()


def read_tables(campaign: Campaign) -> ReadTables:
    tables = _OPEN.get(campaign)
    if tables is None or (tables.for_new_campaign and campaign.database.exists):
        tables = _OPEN[campaign] = ReadTables(campaign.stream)
    return tables
