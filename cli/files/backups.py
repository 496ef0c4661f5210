"""Where the backups of a campaign go, and which are kept."""

import datetime
import re
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from edad.cli.files.names import BACKUPS, SUFFIX, file_name
from edad.cli.progress import progress
from edad.ledger.campaign import Campaign
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Database
from edad.ledger.store.location import open_database
from edad.ledger.store.sqlite import SqliteFile

KEPT_SESSIONS = 10
BACKED_UP = "file.backed-up"
_DATED = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*")


def dated_name(database: Database, folder: Path, label: str = "") -> Path:
    stem = f"{file_name(database.name)}-{datetime.date.today()}{label}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(name for name in names if not name.exists())


def copy_campaign(campaign: Campaign, target: str | Path) -> str:
    """To a new file or onto a server. It gives the copy's label."""
    # Imported late, as `session start` has no use for it.
    from edad.projections.trust.backup import fill_backup

    with closing(open_database(target, new=True)) as copy:
        fill_backup(campaign, copy, partial(progress, copy.label))
        return copy.label


def _folder_of(database: SqliteFile) -> Path:
    return database.path.with_name(database.path.stem + BACKUPS)


def backups_of(database: Database) -> list[Path]:
    """The latest first, by the day and the session in their names, which writing leaves alone."""

    def made(file: Path) -> list[int]:
        dated = _DATED.search(file.stem.removeprefix(file_name(database.name)))
        when = dated[0] if dated else str(datetime.date.fromtimestamp(file.stat().st_mtime))
        return [*map(int, re.findall("[0-9]+", when))]

    found = _folder_of(database).glob(f"*{SUFFIX}") if isinstance(database, SqliteFile) else ()
    return sorted(filter(Path.is_file, found), key=made, reverse=True)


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
    """Leaves a dated copy beside the campaign, and says where or why not."""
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
        copy = copy_campaign(campaign, dated_name(database, folder, f"-session-{number}"))
        # Sessions are counted, not files: one that is undone and ended again has several.
        kept = sorted({number, *(int(found[1]) for found in older)})[-KEPT_SESSIONS:]
        for found in older:
            if int(found[1]) not in (number, *kept):
                (folder / found[0]).unlink()
    except Refusal as refusal:
        return [Message("file.backup-failed", cause=refusal.message)]
    except OSError as error:
        return [Message("file.backup-failed", cause=f"{folder}: {error.strerror}")]
    return [Message(BACKED_UP, file=copy)]
