"""A new campaign file is written under a hidden name, and takes its own once it is whole."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from edad.ledger.refusal import Refusal


def check_free(path: Path, label: str) -> None:
    if os.path.lexists(path):
        raise Refusal("store.exists", file=label)
    if not path.parent.is_dir():
        raise Refusal("file.no-folder", folder=str(Path(label).parent))
    # SQLite would play it into the new file, and it may hold the last entries of one that moved.
    log = Path(f"{path}-wal")
    if log.exists() and log.stat().st_size:
        raise Refusal("store.leftover", file=f"{label}-wal")


@contextmanager
def drafting(path: Path, label: str) -> Iterator[Path]:
    check_free(path, label)
    stem = f".edad-{crc32(os.fsencode(path.name)):08x}"
    draft = path.with_name(f"{stem}-{os.urandom(4).hex()}.part")
    try:
        draft.touch(exist_ok=False)
        yield draft
        sync(draft)
        _publish(draft, path)
    except Exception:
        if os.path.lexists(path):
            raise Refusal("store.exists", file=label) from None
        raise
    finally:
        with suppress(OSError):
            _sweep(path.parent, stem if path.exists() else draft.stem)
    _sync_folder(path.parent)


def sync(draft: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _publish(draft: Path, path: Path) -> None:
    try:
        # Unlike a rename, it never takes the place of a file that has appeared meanwhile.
        path.hardlink_to(draft)
    except OSError:
        # A memory stick has no links.
        if os.path.lexists(path):
            raise
        draft.rename(path)


def _sweep(folder: Path, stem: str) -> None:
    """Once the name is taken, the drafts that killed processes left for it can go too."""
    ours = re.compile(rf"{re.escape(stem)}(-[0-9a-f]{{8}})?\.part(-wal|-shm|-journal)?")
    for file in folder.iterdir():
        if ours.fullmatch(file.name):
            file.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
