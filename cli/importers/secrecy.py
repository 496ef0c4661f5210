"""Which rows of a table are for the GM alone."""

from functools import partial

from edad.cli.files.tables import Row
from edad.cli.importers.columns import Columns
from edad.cli.importers.layout import says
from edad.ledger.core.audience import player
from edad.ledger.core.keys import is_yes
from edad.ledger.messages import Message

# A row is hidden by a yes in a "hidden" column, or by a no in a "visible" one.
SECRECY = ("hidden", "visible")


class Secrecy:
    """Reads every column about secrecy, as ignoring one could make a secret row public."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        ids = {index: id for id, index in columns.at.items()}
        ids |= {index: columns.layout.id_of(title) or "" for index, title in columns.others.items()}
        self._yes_hides = {index: id == "hidden" for index, id in ids.items() if id in SECRECY}
        for index in self._yes_hides:
            columns.others.pop(index, None)
        # Where the visible rows are ticked, a blank one is not visible.
        self._ticked = [
            index
            for index, yes_hides in self._yes_hides.items()
            if not yes_hides
            and any(says(columns.text(row, index), "column", "tick") for row in columns.table.rows)
        ]

    def hides(self, row: Row) -> bool:
        columns = self._columns
        return any(not columns.text(row, index) for index in self._ticked) or any(
            columns.read(row, index, partial(_hides, yes_hides=yes_hides))
            for index, yes_hides in self._yes_hides.items()
        )


def _hides(cell: str, *, yes_hides: bool) -> bool:
    """A cell says yes or no, or who may see the row."""
    if says(cell, "column", "public"):
        return False
    if says(cell, "column", "private") or cell.startswith(player("")):
        return True
    column = Message("import.column.hidden" if yes_hides else "import.column.visible")
    yes = says(cell, "column", "tick") or (cell != "-" and is_yes(cell, column))
    return yes == yes_hides
