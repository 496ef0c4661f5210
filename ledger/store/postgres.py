"""A campaign on a PostgreSQL server: a schema of its own, with the same tables as a file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import OperationalError, PersistenceError
from eventsourcing.utils import retry
from psycopg.errors import DuplicateSchema, UniqueViolation
from psycopg.rows import tuple_row
from psycopg.sql import SQL, Identifier

from edad.ledger.refusal import Refusal
from edad.ledger.store.address import SCHEMA_PREFIX, read_address
from edad.ledger.store.application import Ledger
from edad.ledger.store.database import Conflict, Database, Statement
from edad.ledger.store.record import Record
from edad.ledger.store.server import (
    PositionRecorder,
    ServerDatastore,
    ServerFactory,
    Unreachable,
    cause_of,
)

_GUARDS = """
CREATE FUNCTION {schema}.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
END $$;
CREATE TRIGGER never_changed BEFORE UPDATE OR DELETE OR TRUNCATE ON {schema}.stored_events
    FOR EACH STATEMENT EXECUTE FUNCTION {schema}.refuse();
CREATE FUNCTION {schema}.refuse_gaps() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE first bigint; last bigint; total bigint; stream text;
BEGIN
    SELECT min(originator_version), max(originator_version), count(*), min(originator_id)
        INTO first, last, total, stream FROM added;
    IF last - first + 1 <> total OR first <> 1 AND NOT EXISTS (
        SELECT FROM {schema}.stored_events
        WHERE originator_id = stream AND originator_version = first - 1
    ) AND total > 0 THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER always_next AFTER INSERT ON {schema}.stored_events REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION {schema}.refuse_gaps();
COMMENT ON SCHEMA {schema} IS {name}
"""
# Each schema, its campaign's name, whether it has events, and whether this role may write and read.
_CAMPAIGNS = """
SELECT nspname::text, obj_description(n.oid, 'pg_namespace'), c.oid IS NOT NULL,
    has_table_privilege(c.oid, 'INSERT') AND current_setting('transaction_read_only') = 'off',
    has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
FROM pg_namespace n LEFT JOIN pg_class c ON relnamespace = n.oid AND relname = 'stored_events'
WHERE starts_with(nspname, ?) ORDER BY 1
"""


class PostgresSchema(Database):
    def __init__(self, url: str, *, new: bool = False, read_only: bool = False) -> None:
        super().__init__()
        self.location, self.address = url, read_address(url)
        self.label, self.name = self.address.label, self.address.campaign
        self.exists = not new
        self._datastore = ServerDatastore(self.address)
        self.closing.callback(lambda: self._datastore.close())
        try:
            with self._explained():
                self.read_only = not self._check_place(new) or read_only
                self.ledger = Ledger(ServerFactory(self._datastore))
        except BaseException:
            self.close()
            raise

    def _check_place(self, new: bool) -> bool:
        """Says whether the campaign can be written to."""
        schemas = {row[0]: row[1:] for row in self._rows(_CAMPAIGNS, (SCHEMA_PREFIX,))}
        known = [name for name, _, _, readable in schemas.values() if name and readable] or ["—"]
        if not self.address.campaign:
            raise Refusal("store.which-campaign", server=self.address.server, known=known)
        found = schemas.get(self.address.schema)
        if new:
            if found:
                raise Refusal("store.exists", file=self.label)
            return True
        if not found:
            raise Refusal("store.not-on-server", file=self.label, known=known)
        _, has_events, writable, readable = found
        if not has_events:
            raise Refusal("store.not-a-campaign", file=self.label)
        if not readable:
            raise Refusal("store.not-allowed", file=self.label)
        return bool(writable)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.IntegrityError:
            raise Conflict from None
        except TypeError:
            # The recorder met a row whose state was emptied.
            raise Refusal("store.damaged", position="?") from None
        except Unreachable as error:
            raise Refusal("store.unreachable", file=self.address.server, cause=str(error)) from None
        except (PersistenceError, psycopg.Error) as error:
            raise Refusal("store.server-failed", file=self.label, cause=cause_of(error)) from None

    def create(self, records: Iterable[Record]) -> None:
        schema = Identifier(self.address.schema)
        # An attempt that failed may have taught the datastore a type that is no more.
        self.ledger.close()
        self._datastore = ServerDatastore(self.address)
        with self._explained():
            self.ledger = Ledger(ServerFactory(self._datastore))
        with self._explained(), self._datastore.transaction(commit=True) as cursor:
            try:
                cursor.execute(SQL("CREATE SCHEMA {}").format(schema))
            except (DuplicateSchema, UniqueViolation):
                raise Refusal("store.exists", file=self.label) from None
            cast(PositionRecorder, self.ledger.recorder).create_table()
            self._put(records)
            cursor.execute(SQL(_GUARDS).format(schema=schema, name=self.address.campaign))
        self.exists = True

    def _append(self, records: Sequence[Record], syncing: Callable[[], object]) -> None:
        with self._explained():
            try:
                self._put_once(records, syncing)
            except Unreachable:
                raise Refusal("store.unsure", file=self.label) from None

    @retry(OperationalError, max_attempts=10, wait=0.2)
    def _put_once(self, records: Sequence[Record], syncing: Callable[[], object]) -> None:
        try:
            with self._datastore.transaction(commit=True):
                self._put_next(records)
                syncing()
        except psycopg.IntegrityError:
            # When an answer is lost, the next attempt meets the rows of the one before.
            if not self._holds(records[-1]):
                raise

    @retry(OperationalError, max_attempts=3, wait=0.2)
    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._datastore.get_connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row)
            return cursor.execute(sql.replace("?", "%s"), values).fetchall()

    def _write(self, statements: Sequence[Statement]) -> None:
        with self._datastore.transaction(commit=True) as cursor:
            for sql, values in statements:
                cursor.execute(sql.replace("?", "%s"), values)
