"""Finds a campaign's file, and the copies that a synchronised folder leaves beside it."""

import re
from contextlib import suppress
from glob import escape
from pathlib import Path

from edad.cli.files.names import BACKUPS, SUFFIX
from edad.ledger.messages import Message
from edad.ledger.messages.passwords import is_address
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Database
from edad.ledger.store.paths import check_path
from edad.ledger.store.sqlite import SqliteFile

# Dropbox, Nextcloud, Syncthing and Google Drive say so, in English or in French.
_CONFLICT = re.compile(r"( ?[(\[].*|[-_. ](sync-)?)confli(ct|t).*", re.IGNORECASE)
# Google Drive may only add "(1)", iCloud adds a number, and OneDrive the computer's name.
_MAYBE = re.compile(r" ?\([0-9]+\)| [0-9]{1,2}|-[^\W\d].*")


def copies_of(campaign: Path, *, certain: bool = False) -> list[Path]:
    """With `certain`, only those whose name could not be another campaign's."""
    beside = campaign.parent.glob(f"{escape(campaign.stem)}?*{escape(campaign.suffix)}")
    patterns = [_CONFLICT] if certain else [_CONFLICT, _MAYBE]
    return sorted(
        file
        for file in beside
        if any(pattern.fullmatch(file.stem[len(campaign.stem) :]) for pattern in patterns)
    )


def advice(campaign: Path, copy: Path) -> Message:
    return Message("merge.conflicted-copy", file=str(campaign), copy=str(copy))


def written_in_backup(database: Database) -> list[Message]:
    """A warning, if the file is among the backups of a campaign."""
    if isinstance(database, SqliteFile):
        folder = database.path.absolute().parent
        campaign = folder.name.removesuffix(BACKUPS) + SUFFIX
        if folder.name.endswith(BACKUPS) and folder.with_name(campaign).is_file():
            return [Message("file.wrote-in-backup", campaign=campaign, folder=folder.name)]
    return []


def with_suffix(location: str) -> str:
    """Windows hides the ending of a file's name."""
    if is_address(location):
        return location
    check_path(location)
    with suppress(OSError):
        if not Path(location).is_file() and Path(location + SUFFIX).is_file():
            return location + SUFFIX
    return location


def only_campaign_here(but: Path | None = None) -> Path:
    files = (path for path in Path().glob(f"*{SUFFIX}") if path.is_file())
    found = sorted(path for path in files if not but or path.resolve() != but.resolve())
    if not found:
        raise Refusal("store.none-here")
    if len(found) == 1:
        return found[0]
    # A copy's name is longer than its campaign's.
    first = min(found, key=lambda path: (not copies_of(path), len(path.name)))
    if certain := copies_of(first, certain=True):
        raise Refusal("merge.conflicted-copy", file=first.name, copy=certain[0].name)
    several = Refusal("store.several-here", files=[path.name for path in found], first=first.name)
    if copies := copies_of(first):
        several.place = advice(first, copies[0])
    raise several
