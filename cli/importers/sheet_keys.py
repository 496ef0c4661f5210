"""The columns of a file of characters that are keys of the system's sheets."""

import re

from edad.cli.files.cells import read_number
from edad.cli.files.tables import Row
from edad.cli.importers.columns import Columns, Faults, placed
from edad.ledger.core.names import LONGEST_NAME, normalise, spelled
from edad.ledger.core.numbers import is_whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

_WORDS = re.compile(r"[^\W0-9_]{2,}")


class KeyColumns:
    def __init__(self, columns: Columns, state: State) -> None:
        self._columns = columns
        self._state = state
        self._system = load_system(state.system)

    def check(self) -> None:
        """Reports an unknown title once, not for each row. A column of free text is ignored."""
        columns, faults = self._columns, []
        titles = list(columns.others.values())
        left_out = [columns.at["notes"]] if "notes" in columns.at else []
        for index, title in list(columns.others.items()):
            if self._holds_sentences(index):
                left_out.append(index)
                del columns.others[index]
                continue
            try:
                if titles.count(title) > 1:
                    raise Refusal("input.key-twice", key=title)
                self._check_key(title)
            except Refusal as refusal:
                if self._is_prose(index, refusal):
                    left_out.append(index)
                    del columns.others[index]
                    continue
                column = columns.table.title(index)
                place = Message("import.at-column", file=columns.table.label, column=column)
                faults += [placed(refusal, place), Refusal("import.name-column", column=column)]
        if faults:
            raise Faults(faults)
        rows = columns.table.rows
        if filled := [i for i in left_out if any(columns.text(row, i) for row in rows)]:
            columns.warn("import.columns-left-out", columns=tuple(map(columns.table.title, filled)))

    def _holds_sentences(self, index: int) -> bool:
        """A system that takes any key would otherwise take a biography for a stat."""
        cells = [self._columns.text(row, index) for row in self._columns.table.rows]
        is_long = (len(cell) > LONGEST_NAME or len(_WORDS.findall(cell)) > 4 for cell in cells)
        return not self._columns.is_hinted(index) and not any(map(is_whole, cells)) and any(is_long)

    def _is_prose(self, index: int, refusal: Refusal) -> bool:
        """A title close to a key ("Race", "mace") is a typo only if its column holds numbers."""
        if self._columns.is_hinted(index):
            return False
        cells = [self._columns.text(row, index) for row in self._columns.table.rows]
        if refusal.message.key == "input.unknown-key-near":
            return not any(map(str.isdigit, "".join(cells)))
        return refusal.message.key == "input.unknown-key" and not any(map(is_whole, cells))

    def _check_key(self, title: str) -> None:
        try:
            stats, ranks = self._system.sheets.read(self._state, {title: "1"})
        except Refusal as refusal:
            # Any other refusal is about the trial value, and so the key itself is known.
            if "key" in refusal.message.values:
                raise
            return
        # "Sag" is short for "Sagesse", but "PV" is not for "PV raciaux".
        labels = self._system.words.labels("stat", *stats) | self._system.words.labels(
            "skill", *ranks
        )
        names = [name for name, _ in spelled(labels)]
        longer = [name for name in names if normalise(name).startswith(normalise(title) + " ")]
        if longer and normalise(title) not in map(normalise, names):
            raise Refusal("import.only-begins", whole=longer[0])

    def read(self, row: Row) -> dict[str, str]:
        columns = self._columns
        values = {index: columns.read(row, index, as_typed) for index in columns.others}
        keys = {columns.others[index]: value for index, value in values.items() if value}
        try:
            self._system.sheets.read(self._state, keys)
        except Refusal as refusal:
            # The column at fault is the first whose addition gives the same refusal.
            for index, title in columns.others.items():
                upto = {t: keys[t] for i, t in columns.others.items() if i <= index and t in keys}
                try:
                    self._system.sheets.read(self._state, upto)
                except Refusal as same:
                    if title in keys and same.message.key == refusal.message.key:
                        raise columns.fault(row, index, same) from None
            raise
        return keys


def as_typed(cell: str) -> str | None:
    """As it would be typed after KEY=. What is no number is for the system to judge."""
    if not cell.strip("-–—"):
        return None
    try:
        # To some keys, +3 is a modifier and 3 a fixed value.
        return format(read_number(cell), "+" if cell.startswith("+") else "")
    except Refusal as refusal:
        if refusal.message.key != "file.not-number":
            raise
        return cell
