"""Keeps the read tables caught up with the events, and answers queries from them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import (
    Column,
    Connection,
    Engine,
    Row,
    Select,
    Table,
    event,
    insert,
    inspect,
    select,
    update,
)
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import SQLAlchemyError

from edad.ledger.campaign import Campaign
from edad.ledger.entries.timeline import Timeline
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN
from edad.ledger.store.connections import GARBLED
from edad.ledger.store.snapshots import KEPT_EVERY
from edad.ledger.version import VERSION
from edad.projections.tables.checksums import add_to_checksums, check, columns_read, start_checksums
from edad.projections.tables.engines import engine_for, temporary_engine
from edad.projections.tables.rows import Rows, batches
from edad.projections.tables.schema import (
    DISUSED,
    EVENT_TABLES,
    TABLES_VERSION,
    checkpoint,
    metadata,
)
from edad.projections.tables.stretches import STRETCH, Batch, shared_batches

T = TypeVar("T")
Query = Select[*tuple[Any, ...]]
_VERSION = f"{VERSION} {TABLES_VERSION}"
_FAILURES = (SQLAlchemyError, *GARBLED)
_REACHED = select(checkpoint.c.position)


class ReadTables:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._stream = stream = timeline.stream
        self.for_new_campaign = not stream.database.exists
        self._engine = engine_for(stream.database)
        self._position: int | None = None
        # A column is checked whole, so only before this process first answers from it.
        self._checked: set[Column[Any]] = set()
        in_use = self._in_use = set[DBAPIConnection]()
        event.listen(self._engine, "checkout", lambda connection, *_: in_use.add(connection))
        event.listen(self._engine, "checkin", lambda connection, _: in_use.discard(connection))

    def rows(self, query: Query) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._letting_go():
            return self._mending(lambda: self._answer(query))

    def catch_up(self) -> None:
        """Any query does so first. This spares several processes from doing it side by side."""
        with self._letting_go():
            self._mending(self._catch_up)

    def rebuild(self) -> None:
        self._stream.database.allow_cache()
        with self._explained(), self._letting_go():
            self._start_again()
            self._catch_up()

    @contextmanager
    def _letting_go(self) -> Iterator[None]:
        """Ctrl-C can fall between two of SQLAlchemy's steps, and leave the campaign locked."""
        try:
            yield
        except (KeyboardInterrupt, AssertionError) as error:
            while self._in_use:
                with suppress(Exception):
                    self._in_use.pop().rollback()
            # A step that was cut short may trip one of its assertions on the way out.
            if isinstance(error.__context__, KeyboardInterrupt):
                raise error.__context__ from None
            raise

    def _mending(self, work: Callable[[], T]) -> T:
        """The tables are disposable, so damage to them is mended, not reported."""
        with suppress(*_FAILURES):
            return work()
        with suppress(*_FAILURES):
            # A connection that broke says nothing against the tables.
            self._position = None
            return work()
        with suppress(*_FAILURES):
            self._start_again()
            return work()
        # A reading may not write to this file, the disk is full, or the damage is past mending.
        self._engine, self._position = temporary_engine(self._stream.database), None
        with self._explained():
            return work()

    def _writing(self) -> Engine:
        return self._engine.execution_options(writes=True)

    def _catch_up(self) -> None:
        stream = self._stream
        while self._position is None or self._position < stream.stored:
            self._position = start = self._checkpoint()
            folding = self._preparing(start)
            with (
                closing(shared_batches(stream, start)) as made,
                stream.watcher(stream.stored - start) as advance,
            ):
                for batch in made:
                    if not self._store(batch, self._position):
                        break
                    self._position = batch.position
                    # The fold keeps step, so that it runs while a helper makes the next rows.
                    next((at for at in folding if at >= batch.position), None)
                    advance(batch.position - start)
            if self._position >= stream.stored:
                for _ in folding:
                    pass

    def _preparing(self, after: int) -> Iterator[int]:
        stream = self._stream
        if stream.stored // KEPT_EVERY > after // KEPT_EVERY and stream.database.takes_cache:
            # Damage is for the command that needs the record to report.
            with suppress(Refusal):
                yield from self._timeline.preparing()

    def _store(self, batch: Batch, after: int) -> bool:
        """Compare and swap: of two processes that catch up at once, one goes on."""
        move = update(checkpoint).values(position=batch.position, chain=batch.chain)
        with self._writing().begin() as connection:
            if not connection.execute(move.where(checkpoint.c.position == after)).rowcount:
                return False
            _append(connection, batch.rows, after)
        return True

    def _answer(self, query: Query) -> Sequence[Row[*tuple[Any, ...]]]:
        stream = self._stream
        while True:
            self._catch_up()
            with (self._writing() if stream.pending else self._engine).connect() as connection:
                # Another process may have begun them again since.
                if connection.execute(_REACHED).scalar_one() >= stream.stored:
                    check(connection, unchecked := set(columns_read(query)) - self._checked)
                    self._checked |= unchecked
                    if stream.pending:
                        self._add_pending(connection)
                    return connection.execute(query).all()
            self._position = None

    def _add_pending(self, connection: Connection) -> None:
        """The rows of a script that is not yet appended last as long as the query."""
        stream = self._stream
        for table in EVENT_TABLES:
            connection.execute(table.delete().where(table.c.position > stream.stored))
        for _, rows in batches(stream, stream.stored, stream.head, STRETCH):
            for table, values in rows.items():
                _insert(connection, table, values)

    def _checkpoint(self) -> int:
        """How far the tables go, once it is sure that they were made from these very events."""
        with self._engine.connect() as connection:
            if (position := self._sound_position(connection)) is not None:
                return position
        self._start_again(unless_sound=True)
        # If another process has just made them, the swap from here fails, and this is asked again.
        return 0

    def _sound_position(self, connection: Connection) -> int | None:
        if not inspect(connection).has_table(checkpoint.name):
            return None
        found = connection.execute(select(checkpoint)).first()
        if not (found and found.version == _VERSION and isinstance(found.position, int)):
            return None
        # Another process may have read further than this one has refreshed.
        position: int = found.position
        last = self._stream.database.select(position - 1, position, 1, backward=False)
        chain = last[0].full_hash if last else ORIGIN
        return position if found.chain == chain and (last or position == 0) else None

    def _start_again(self, *, unless_sound: bool = False) -> None:
        self._position = None
        with self._writing().begin() as connection:
            if unless_sound and self._sound_position(connection) is not None:
                return
            DISUSED.drop(connection, checkfirst=True)
            metadata.drop_all(connection)
            metadata.create_all(connection)
            start = insert(checkpoint).values(id=1, version=_VERSION, position=0, chain=ORIGIN)
            connection.execute(start)
            start_checksums(connection)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise Refusal("store.failed", file=self._stream.database.label, cause=cause) from None


def _append(connection: Connection, rows: Rows, after: int) -> None:
    for table, values in rows.items():
        if values:
            # A row that strayed there would otherwise be summed as sound.
            connection.execute(table.delete().where(table.c.position > after))
            _insert(connection, table, values)
            add_to_checksums(connection, table, after)


def _insert(connection: Connection, table: Table, values: list[tuple[Any, ...]]) -> None:
    """SQLAlchemy would take longer to look at each value than the database does to store it."""
    if values:
        mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
        marks = ", ".join(mark for _ in table.c)
        connection.exec_driver_sql(f"INSERT INTO {table.name} VALUES ({marks})", values)


_OPEN: WeakKeyDictionary[Campaign, ReadTables] = WeakKeyDictionary()


def read_tables(campaign: Campaign) -> ReadTables:
    tables = _OPEN.get(campaign)
    if tables is None or (tables.for_new_campaign and campaign.database.exists):
        tables = _OPEN[campaign] = ReadTables(campaign.timeline)
    return tables
