"""A LevelDB folder, read through a copy: opening one rewrites its files."""

import re
import shutil
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from edad.cli.files.reading import LARGEST_FILE
from edad.ledger.extras import remedy
from edad.ledger.refusal import Refusal

PART = r"CURRENT|MANIFEST-[0-9]{1,20}|[0-9]{1,20}\.(?:log|ldb|sst)"
_PART = re.compile(PART)
# The same binding goes by two names, as no one release has wheels for every Python.
_BINDING = "plyvel" if sys.version_info < (3, 12) else "plyvel_next"


def is_leveldb(folder: Path) -> bool:
    return (folder / "CURRENT").is_file()


def is_part_of_leveldb(file: Path) -> bool:
    return bool(_PART.fullmatch(file.name)) and is_leveldb(file.parent)


def read_leveldb(folder: Path, label: str, prefix: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The keys that begin with a prefix, in order, with their values."""
    try:
        plyvel = import_module(_BINDING)
    except ImportError:
        raise Refusal("file.needs-leveldb", file=label, remedy=remedy("foundry")) from None
    with TemporaryDirectory() as copy:
        try:
            parts = [part for part in folder.iterdir() if _PART.fullmatch(part.name)]
            if sum(part.stat().st_size for part in parts) > LARGEST_FILE:
                raise Refusal("file.too-large", file=label, most=LARGEST_FILE // 1_000_000)
            for part in parts:
                shutil.copyfile(part, Path(copy, part.name))
        except OSError as error:
            raise Refusal("file.unreadable", file=label, cause=error.strerror) from None
        try:
            # Without its checks, LevelDB passes over a damaged block in silence.
            store = plyvel.DB(copy, paranoid_checks=True)
            try:
                yield from store.iterator(prefix=prefix, verify_checksums=True, fill_cache=False)
            finally:
                store.close()
        except plyvel.Error:
            raise Refusal("file.damaged-leveldb", file=label) from None
