"""Writes a file whole or not at all, and never over one unasked."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from edad.cli.files.names import SUFFIX
from edad.cli.files.reading import refusal_of
from edad.ledger.refusal import Refusal
from edad.ledger.store.sqlite import is_database


@contextmanager
def replacing(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Gives a temporary file to write, which takes the name once it is complete."""
    if path.is_dir():
        raise Refusal("file.is-folder", file=str(path))
    if path.exists():
        if path.name.endswith(
            (SUFFIX, *(SUFFIX + side for side in ("-journal", "-wal", "-shm")))
        ) or is_database(path):
            raise Refusal("file.is-campaign", file=str(path))
        if not overwrite:
            raise Refusal("file.exists", file=str(path))
    if not path.parent.is_dir():
        raise Refusal("file.no-folder", folder=str(path.parent))
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with explained(path):
            yield draft
            draft.replace(path)
    finally:
        # What kept the draft from being written may keep it from being removed.
        with suppress(OSError):
            draft.unlink()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to write there into a refusal."""
    try:
        yield
    except OSError as error:
        raise refusal_of(error, path, "file.unwritable") from None


def write_private(path: Path, text: str) -> None:
    """Other users of the machine cannot read it."""
    with replacing(path, overwrite=True) as draft:
        draft.touch(mode=0o600)
        draft.write_text(text, "utf-8")


def write_lines(path: Path, lines: Iterable[str], *, overwrite: bool = False) -> None:
    # A text file with this suffix would be taken for a campaign, and hide the real one.
    if path.suffix == SUFFIX:
        raise Refusal("file.is-campaign", file=str(path))
    with (
        replacing(path, overwrite=overwrite) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        file.writelines(line + "\n" for line in lines)
