"""The columns of a file of characters that hold named actions."""

import re
from functools import partial

from edad.cli.files.tables import Row
from edad.cli.importers.columns import Columns
from edad.ledger.core.names import exact_word
from edad.ledger.core.system import System
from edad.ledger.imports.commands import SheetAction
from edad.ledger.refusal import Refusal

# "Actions" lists several, and "Action givre" is for that one.
_TITLE = re.compile(r"actions?\b[ .:]*(?:[0-9]+|(.*))", re.I)
_KEY = re.compile(r"([^\s=,]+) ?= ?")
_AROUND = ' ,"«»“”'


class ActionColumns:
    """A column with no KEY=VALUE in it is left alone, as a system may have a stat of that name."""

    def __init__(self, columns: Columns, system: System) -> None:
        self._columns = columns
        self._verbs = system.words.labels("action", *system.fights.signatures)
        self.names: dict[int, str | None] = {}
        for index, title in list(columns.others.items()):
            found = _TITLE.fullmatch(title)
            if found and any("=" in columns.text(row, index) for row in columns.table.rows):
                self.names[index] = found[1]
                del columns.others[index]

    def read(self, row: Row, index: int) -> list[SheetAction]:
        return self._columns.read(row, index, partial(self._listed, self.names[index])) or []

    def _listed(self, name: str | None, cell: str) -> list[SheetAction]:
        texts = (text for text in re.split(r"[;|\n]", cell) if text.strip(" -–—\r"))
        return [self._action(f"{name}: {text}" if name else text) for text in texts]

    def _action(self, text: str) -> SheetAction:
        """As it is typed after `action add WHO`, though no space needs quotes."""
        head, *pairs = (part.strip(_AROUND) for part in _KEY.split(" ".join(text.split())))
        keys = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if twice := [key for key in keys if pairs[::2].count(key) > 1]:
            raise Refusal("input.key-twice", key=twice[0])
        name, colon, verb = head.partition(":")
        if not colon:
            name, _, verb = head.rpartition(" ")
            if not (name and exact_word(verb, self._verbs)):
                name, verb = head, ""
        return SheetAction(name=name.strip(_AROUND), verb=verb.strip() or None, keys=keys)
