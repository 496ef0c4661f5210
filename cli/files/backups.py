"""Sound copies of a campaign."""

import datetime
import re
from itertools import count
from pathlib import Path

from edad.cli.desk import SUFFIX
from edad.cli.files.writing import replacing
from edad.ledger.campaign import Campaign
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.sqlite import SqliteFile

KEPT_BACKUPS = 10


def dated_name(database: SqliteFile, folder: Path, label: str = "") -> Path:
    stem = f"{database.path.stem}-{datetime.date.today()}{label}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(name for name in names if not name.exists())


def copy_campaign(database: SqliteFile, target: Path) -> None:
    if target.exists():
        raise Refusal("store.exists", file=str(target))
    with replacing(target) as draft:
        database.copy_to(draft)


def back_up_session(campaign: Campaign, number: int) -> list[Message]:
    """Leaves a dated copy beside the campaign. The session has ended whatever happens here."""
    database = campaign.database
    if not isinstance(database, SqliteFile):
        return []
    folder = database.path.with_name(f"{database.path.stem}-backups")
    # Only the copies made here are ever removed.
    ours = re.compile(rf"{re.escape(database.path.stem)}-[0-9-]{{10}}-session-[0-9-]+\{SUFFIX}")
    try:
        folder.mkdir(exist_ok=True)
        older = [file for file in folder.iterdir() if ours.fullmatch(file.name)]
        copy_campaign(database, dated_name(database, folder, f"-session-{number}"))
        older.sort(key=lambda file: file.stat().st_mtime_ns, reverse=True)
        for file in older[KEPT_BACKUPS - 1 :]:
            file.unlink()
    except Refusal as refusal:
        return [Message("file.backup-failed", cause=refusal.message)]
    except OSError as error:
        return [Message("file.backup-failed", cause=f"{folder}: {error.strerror}")]
    return []
