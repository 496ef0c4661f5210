"""A Foundry world that a browser sent: the files of its messages, end to end."""

import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from edad.cli.files.leveldb import PART
from edad.cli.files.reading import Source
from edad.cli.importers.layout import Hints
from edad.cli.importers.parsed_rolls import ParsedRolls
from edad.cli.importers.rolls import read_file, read_folder, store_of
from edad.cli.importers.spreadsheet import IsOwn
from edad.ledger.refusal import Refusal

# The paths, within the chosen folder, that the page sends. A world's maps and music stay behind.
WANTED = rf"(?:data/)?(?:(?:messages/)?(?:{PART})|messages\.db|chat\.db)"
_LISTED = re.compile(rf"([0-9]{{1,10}}):({WANTED})")


def read_world(
    world: Source, listed: Iterable[str], hints: Hints, is_own: IsOwn
) -> tuple[ParsedRolls, str]:
    """`listed` gives each file as `SIZE:PATH`. The rolls, and the digest of the messages."""
    content = world.binary()
    with TemporaryDirectory() as folder:
        for text in listed:
            found = _LISTED.fullmatch(text)
            if not found or len(held := content.read(int(found[1]))) != int(found[1]):
                raise Refusal("web.not-understood")
            (file := Path(folder, found[2])).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(held)
        store = store_of(Path(folder), world.label)
        if store.is_dir():
            return read_folder(store, world.label)
        return read_file(Source(store.read_bytes(), world.label), hints, is_own)
