"""Sound copies of a campaign."""

import datetime
import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from edad.cli.files.names import SUFFIX, file_name
from edad.cli.progress import progress
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import TABLE
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.chains import ORIGIN, link
from edad.ledger.store.database import Database
from edad.ledger.store.location import open_database
from edad.ledger.store.record import Record
from edad.ledger.store.rows import stored_rows
from edad.ledger.store.sqlite import SqliteFile
from edad.ledger.store.stream import Stream
from edad.projections.trust.chains import check_chains

KEPT_SESSIONS = 10


def dated_name(database: Database, folder: Path, label: str = "") -> Path:
    stem = f"{file_name(database.name)}-{datetime.date.today()}{label}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(name for name in names if not name.exists())


def copy_campaign(campaign: Campaign, target: str | Path) -> str:
    """Copies the events to a new file or onto a server, checking each, and gives the copy's label.

    Stored events never change, so those up to one position are a whole campaign whoever is writing.
    """
    stream, source = campaign.stream, campaign.database
    with closing(open_database(target, new=True)) as copy:
        if isinstance(source, SqliteFile) and isinstance(copy, SqliteFile):
            # If the quick copy fails, the checked copy below reports the cause and the position.
            with suppress(Refusal):
                _copy_quickly(source, copy, stream.stored)
        if not copy.exists:
            with progress(copy.label, stream.stored) as advance:
                copy.create(_checked_records(stream, advance))
        return copy.label


def _copy_quickly(source: SqliteFile, copy: SqliteFile, upto: int) -> None:
    with progress(copy.label, 2 * upto) as advance, copy.copying(source, upto, advance) as draft:
        chains = check_chains(partial(stored_rows, draft), progress=lambda n: advance(upto + n))
        if chains.position != upto or chains.broken or chains.faults:
            raise Refusal("store.corrupt", file=source.label)


def _checked_records(stream: Stream, advance: Callable[[int], None]) -> Iterator[Record]:
    last = None
    for record in stream.forward(0, stream.stored):
        # The stream has checked the full chain.
        before = last.table_hash if last else ORIGIN
        if record.table_hash != (link(before, record.body) if record.audience == TABLE else before):
            raise Refusal("store.damaged", position=record.position)
        if record.position % 1000 == 0:
            advance(record.position)
        yield (last := record)


def _folder_of(database: SqliteFile) -> Path:
    return database.path.with_name(f"{database.path.stem}-backups")


def backups_of(database: Database) -> list[Path]:
    """The latest first."""
    found = _folder_of(database).glob(f"*{SUFFIX}") if isinstance(database, SqliteFile) else ()
    return sorted(filter(Path.is_file, found), key=lambda file: -file.stat().st_mtime_ns)


def put_with_backups(database: Database, file: Path) -> list[Message]:
    """Moves a copy that has been merged, and gives a warning if it cannot."""
    assert isinstance(database, SqliteFile)
    folder = _folder_of(database)
    try:
        folder.mkdir(exist_ok=True)
        taken = (folder / file.name).exists()
        file.rename(dated_name(database, folder, "-copy") if taken else folder / file.name)
    except OSError:
        return [Message("merge.what-next", file=file.name)]
    return []


def back_up_session(campaign: Campaign, number: int) -> list[Message]:
    """Leaves a dated copy beside the campaign. The session has ended whatever happens here."""
    database = campaign.database
    if not isinstance(database, SqliteFile):
        return []
    folder = _folder_of(database)
    # Only the copies made here are ever removed.
    stem = re.escape(file_name(database.name))
    ours = re.compile(rf"{stem}-[0-9-]{{10}}-session-([0-9]+)(?:-[0-9]+)?\{SUFFIX}")
    try:
        folder.mkdir(exist_ok=True)
        older = [found for file in folder.iterdir() if (found := ours.fullmatch(file.name))]
        copy_campaign(campaign, dated_name(database, folder, f"-session-{number}"))
        # Sessions are counted, not files: one that is undone and ended again has several.
        kept = sorted({number, *(int(found[1]) for found in older)})[-KEPT_SESSIONS:]
        for found in older:
            if int(found[1]) not in (number, *kept):
                (folder / found[0]).unlink()
    except Refusal as refusal:
        return [Message("file.backup-failed", cause=refusal.message)]
    except OSError as error:
        return [Message("file.backup-failed", cause=f"{folder}: {error.strerror}")]
    return []
