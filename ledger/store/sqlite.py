"""A campaign in one SQLite file."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from eventsourcing.sqlite import SQLiteApplicationRecorder

from edad.ledger.refusal import Refusal
from edad.ledger.store.application import PAGE, STREAM, Ledger, text_of
from edad.ledger.store.connections import (
    APPLICATION_ID,
    AS_IT_IS,
    GARBLED,
    FileDatastore,
    code_of,
    connect,
    is_in_wal_mode,
    is_marked,
    uri_of,
)
from edad.ledger.store.database import Conflict, Database, Statement
from edad.ledger.store.drafts import check_free, drafting
from edad.ledger.store.record import Record
from edad.ledger.store.recorder import FileFactory
from edad.ledger.store.spare import Rescue, Spare

# Up to this many events, a reading does without saving its snapshots and read tables: in a
# synchronised folder, a file that changes on two computers becomes a conflicted copy.
_SHORT = 10_000
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE")
# A draft is synced once, when it is whole, and thrown away if it is not.
_WHILE_DRAFTING = (
    "synchronous = OFF",
    "journal_mode = MEMORY",
    f"application_id = {APPLICATION_ID}",
)
_GUARDS = (
    """CREATE TRIGGER never_updated BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    """CREATE TRIGGER never_deleted BEFORE DELETE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
    # INSERT OR REPLACE slips past the two above.
    """CREATE TRIGGER always_next BEFORE INSERT ON stored_events
       WHEN NEW.originator_version != 1 + (
           SELECT COALESCE(MAX(originator_version), 0) FROM stored_events
           WHERE originator_id = NEW.originator_id)
       BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END""",
)
# The last position by the index, and by the table itself.
_ENDS = """SELECT (SELECT MAX(originator_version) FROM stored_events WHERE originator_id = ?),
    (SELECT originator_version FROM stored_events ORDER BY rowid DESC LIMIT 1)"""
_COPY = """INSERT INTO main.stored_events SELECT originator_id, originator_version, topic, state
    FROM source.stored_events WHERE originator_id = ?
    AND originator_version > ? AND originator_version <= ? ORDER BY originator_version"""
_COPIED_AT_ONCE = 20_000
# In the header: 1 for a rollback journal, 2 for WAL.
_JOURNAL_BYTE = 18


def is_database(path: Path) -> bool:
    """Whether a file is a campaign, sound or damaged, whatever its name."""
    with suppress(sqlite3.Error):
        return is_marked(path)
    return False


class SqliteFile(Database):
    """Another file may take its name at any moment, so each write looks at it afresh."""

    def __init__(self, path: Path, *, new: bool = False, read_only: bool = False) -> None:
        super().__init__()
        self.path = path.absolute()
        self.location = str(self.path)
        self.label, self.name = str(path), path.stem
        self.exists = not new
        self._spare: Spare | None = None
        self._rescue = Rescue(self.path, _create)
        with self._explained():
            if new:
                check_free(self.path, self.label)
            else:
                self._check_is_campaign()
            places = () if new else (self.path, self.path.resolve().parent)
            self.read_only = read_only or not all(os.access(place, os.W_OK) for place in places)
            self.uri = self._reading_uri() if self.read_only else uri_of(self.path, "mode=rw")
        self._datastore = FileDatastore(self.uri)
        self.ledger = Ledger(FileFactory(self._datastore))
        self.closing.callback(self.ledger.close)
        self.closing.callback(self._drop_spare)
        if not new and self._lacks_room():
            # Not even for the side files of WAL mode, but the campaign can still be read.
            self._datastore.close()
            self._datastore.uri = self.uri = uri_of(self.path, AS_IT_IS)
            self.read_only, self._why_read_only = True, "store.full"

    @property
    def takes_cache(self) -> bool:
        is_long = self.head is not None and self.head.position > _SHORT
        return super().takes_cache and (self._may_cache or is_long)

    def check_head(self) -> None:
        """For whoever writes disposable data through another connection, once it has the lock."""
        with self._datastore.afresh(), self._explained():
            self._check_head()

    def keep_spare(self) -> None:
        if self._spare is None and not self.read_only:
            with suppress(OSError):
                self._spare = Spare()
            self._fill_spare()

    def newest(self) -> Record | None:
        with self._datastore.afresh():
            try:
                if self.head and not os.path.lexists(self.path):
                    raise Refusal("store.moved", file=self.label)
                found = super().newest()
            except Refusal as refusal:
                if self._spare is None or refusal.message.key == "store.busy":
                    raise
                key = "store.replaced" if os.path.lexists(self.path) else "store.deleted"
                saved = self._rescue.save(self._spare)
                raise Refusal(key, file=self.label, saved=str(saved)) from None
            self._rescue.withdraw()
            self._fill_spare()
        return found

    def append(
        self, records: Sequence[Record], syncing: Callable[[], object] = lambda: None
    ) -> None:
        super().append(records, syncing)
        if self._spare and self._spare.position == records[0].position - 1:
            self._add_to_spare(record.stored.encode() for record in records)

    def _fill_spare(self) -> None:
        # The next look at the file takes up what this one could not read.
        with suppress(Refusal), self._explained():
            while (
                self._spare and self.head and (after := self._spare.position) < self.head.position
            ):
                if not (rows := self._stored(after, min(after + PAGE, self.head.position))):
                    return
                self._add_to_spare(text_of(row.state).encode() for row in rows)

    def _add_to_spare(self, states: Iterable[bytes]) -> None:
        try:
            if self._spare:
                self._spare.extend(states)
        except OSError:
            # The entry is stored, so a full temporary folder must not refuse it.
            self._drop_spare()

    def _drop_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare:
            with suppress(OSError):
                spare.close()

    def _log(self) -> Path | None:
        """The `-wal` file of an older release, when it holds something."""
        log = Path(f"{self.path.resolve()}-wal")
        with suppress(FileNotFoundError):
            return log if log.stat().st_size else None
        return None

    def _lacks_room(self) -> bool:
        try:
            self._rows("PRAGMA schema_version", ())
        except (sqlite3.Error, *GARBLED) as error:
            # Any other failure will come again, and be told then: an audit must get this far.
            return code_of(error) in _NO_ROOM and not self._log()
        return False

    def _reading_uri(self) -> str:
        """SQLite makes side files even to read a file in WAL mode."""
        if log := self._log():
            copy = Path(self.closing.enter_context(TemporaryDirectory()), "copy")
            shutil.copyfile(self.path, copy)
            shutil.copyfile(log, f"{copy}-wal")
            return uri_of(copy, "mode=ro")
        return uri_of(self.path, AS_IT_IS if is_in_wal_mode(self.path) else "mode=ro")

    def _check_is_campaign(self) -> None:
        if not self.path.exists():
            raise Refusal("store.missing", file=self.label)
        if not self.path.is_file() or not is_marked(self.path):
            raise Refusal("store.not-a-campaign", file=self.label)
        if log := self._log():
            # SQLite would play it into this file, even if its header says that it keeps no log.
            with self.path.open("rb") as file:
                if file.read(_JOURNAL_BYTE + 1)[_JOURNAL_BYTE:] == b"\x01" and self._log():
                    raise Refusal("store.stray-log", file=self.label, log=str(log))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise Conflict from None
        except (*GARBLED, IndexError):
            raise Refusal("store.corrupt", file=self.label) from None
        except sqlite3.Error as error:
            garbled = str(error).startswith("Could not decode")
            if garbled or code_of(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise Refusal("store.corrupt", file=self.label) from None
            if code_of(error) in _NO_ROOM:
                raise Refusal("store.full", file=self.label) from None
            if code_of(error).startswith("SQLITE_BUSY"):
                raise Refusal("store.busy", file=self.label) from None
            raise Refusal("store.failed", file=self.label, cause=str(error)) from None
        except OSError as error:
            raise Refusal("store.failed", file=self.label, cause=error.strerror) from None

    def create(self, records: Iterable[Record]) -> None:
        with self._draft():
            self._put(records)

    @contextmanager
    def copying(
        self, source: "SqliteFile", upto: int, progress: Callable[[int], None]
    ) -> Iterator[Path]:
        """Has SQLite copy another file's events, and gives the draft to be checked."""
        # Larger pages are quicker to write and to read in order, which is all a backup asks.
        with self._draft("page_size = 16384") as draft:
            with self._datastore.connection() as connection:
                connection.execute("ATTACH ? AS source", (source.uri,))
                for after in range(0, upto, _COPIED_AT_ONCE):
                    connection.execute(_COPY, (STREAM, after, min(upto, after + _COPIED_AT_ONCE)))
                    progress(after)
                connection.execute("DETACH source")
            yield draft

    @contextmanager
    def _draft(self, *settings: str) -> Iterator[Path]:
        """It becomes the campaign once it has been filled without a fault."""
        with self._explained(), drafting(self.path, self.label) as draft:
            self._datastore.uri = uri_of(draft, "mode=rw")
            try:
                with self._datastore.connection() as connection:
                    for setting in (*settings, *_WHILE_DRAFTING):
                        connection.execute(f"PRAGMA main.{setting}")
                    cast(SQLiteApplicationRecorder, self.ledger.recorder).create_table()
                    yield draft
                    for guard in _GUARDS:
                        connection.execute(guard)
            finally:
                self._datastore.close()
                self._datastore.uri = self.uri
        self.exists = True

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Cursor]:
        with self._datastore.afresh():
            with self._datastore.transaction(commit=True) as cursor:
                yield cursor
            self._datastore.leave_wal_mode()

    def _append(self, records: Sequence[Record], syncing: Callable[[], object]) -> None:
        try:
            with self._explained(), self._writing():
                self._put_next(records)
                syncing()
        except Refusal as refusal:
            if refusal.message.key != "store.busy":
                # If the file was lost since the last look, that is the thing to say.
                self.newest()
            raise

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._datastore.connection() as connection:
            return connection.execute(sql, values).fetchall()

    def _write(self, statements: Sequence[Statement]) -> None:
        with self._writing() as cursor:
            self._check_head()
            for sql, values in statements:
                cursor.execute(sql, values)

    def check_end(self) -> None:
        with self._explained():
            [(indexed, last)] = self._rows(_ENDS, (STREAM,))
        if isinstance(last, int) and not (isinstance(indexed, int) and indexed >= last):
            raise Refusal("store.corrupt", file=self.label)

    def fault(self) -> str | None:
        if not self.exists:
            return None
        try:
            # The check is long, and would lock writers out. Copying the pages is quick.
            with closing(connect("")) as copy:
                with self._datastore.connection() as connection:
                    connection.backup(copy)
                found = copy.execute("PRAGMA integrity_check(1)").fetchone()[0]
        except (sqlite3.Error, *GARBLED) as error:
            found = error
        return None if found == "ok" else str(found).splitlines()[-1]


def _create(path: Path, records: Iterable[Record]) -> None:
    with closing(SqliteFile(path, new=True)) as file:
        file.create(records)
