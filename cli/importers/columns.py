"""Reads a table's rows by what each column holds, and gathers their faults."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from edad.cli.files.cells import date_order
from edad.cli.files.tables import Row, Table
from edad.cli.importers.layout import IGNORE, Layout, says
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

T = TypeVar("T")
_MOST_FAULTS = 10


class Faults(Refusal):
    """Reports several faults at once, so that the user can fix them all before trying again."""

    def __init__(self, found: Sequence[Refusal]) -> None:
        super().__init__("import.nothing-imported")
        self.found = found

    def lines(self) -> list[Message]:
        shown = [line for fault in self.found[:_MOST_FAULTS] for line in fault.lines()]
        if (more := len(self.found) - _MOST_FAULTS) > 0:
            shown.append(Message("import.more-faults", count=more))
        return [*shown, self.message]


def placed(refusal: Refusal, place: Message) -> Refusal:
    refusal.place = refusal.place or place
    return refusal


@dataclass
class Columns:
    """`at` gives each known column's position, and `others` each filled one that is not known."""

    table: Table
    layout: Layout
    at: dict[str, int] = field(default_factory=dict)
    others: dict[int, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        header, layout = self.table.header, self.layout
        self._hinted = layout.hinted(header)
        self._width = max([len(header), *(index + 1 for index in self._hinted)])
        for index, id in self._hinted.items():
            if id in self.at:
                raise Refusal("input.key-twice", key=id)
            if id in layout.ids:
                self.at[id] = index
        for id in layout.ids:
            fits = [
                i for i, t in enumerate(header) if i not in self._hinted and layout.id_of(t) == id
            ]
            fits.sort(key=lambda index: layout.rank(id, header[index]))
            if fits and id not in self.at:
                if fits[1:] and len({layout.rank(id, header[index]) for index in fits[:2]}) == 1:
                    twins = {"first": fits[0] + 1, "second": fits[1] + 1}
                    titles = {"column": header[fits[0]], "other": header[fits[1]]}
                    raise Refusal("import.twin-columns", field=layout.typed(id), **titles, **twins)
                self.at[id] = fits[0]
        for index in sorted(index for index in self.table.filled if index < self._width):
            title = self._hinted.get(index) or self.table.title(index)
            if title != IGNORE and index not in self.at.values() and self._holds_something(index):
                self.others[index] = title

    def _holds_something(self, index: int) -> bool:
        cells = (row.cells[index] for row in self.table.rows if row.cells[index:])
        is_titled = any(self.table.header[index : index + 1])
        # An untitled first column of numbers only counts the rows.
        return any(cell and (is_titled or index or not cell.isdigit()) for cell in cells)

    def expect(self, *one_of: str) -> None:
        if not any(id in self.at for id in one_of):
            raise Refusal(
                "import.missing-column",
                file=self.table.label,
                what=Message(f"import.wanted.{one_of[0]}"),
                id=one_of[0],
                field=self.layout.typed(one_of[0]),
                known=[title[:40] for title in self.table.header[:30] if title],
            )

    def is_hinted(self, index: int) -> bool:
        return index in self._hinted

    def set_aside(self, id: str) -> None:
        """Stops using a column whose header turned out to mean something else."""
        if (index := self.at.pop(id, None)) is not None:
            self.others[index] = self.table.title(index)

    def leave_others_out(self) -> None:
        for index, what in self.others.items():
            if self.is_hinted(index):
                known = [*map(self.layout.typed, (*self.layout.ids, IGNORE))]
                raise Refusal("import.no-such-field", field=what, known=known)
        if self.others:
            self.warn("import.columns-left-out", columns=list(self.others.values()))

    def warn(self, key: str, /, **values: object) -> None:
        self.table.warnings.append(Message(key, **values))

    def text(self, row: Row, column: str | int) -> str:
        index = self.at.get(column) if isinstance(column, str) else column
        return "" if index is None or index >= len(row.cells) else row.cells[index]

    def read(self, row: Row, column: str | int, reader: Callable[[str], T]) -> T | None:
        """A cell's value, or None when it is blank. A refusal is placed at the cell."""
        try:
            return reader(text) if (text := self.text(row, column)) else None
        except Refusal as refusal:
            raise self.fault(row, column, refusal) from None

    def needed(self, row: Row, column: str | int, reader: Callable[[str], T]) -> T:
        if (value := self.read(row, column, reader)) is None:
            raise self.fault(row, column, Refusal("import.blank-cell"))
        return value

    def fault(self, row: Row, column: str | int, refusal: Refusal) -> Refusal:
        index = self.at.get(column) if isinstance(column, str) else column
        return placed(refusal, self.table.place(row, index))

    def each(self, reader: Callable[[Row], T | None]) -> list[T]:
        """What every row gives, or else every row's fault."""
        found, faults = [], []
        for row in self.table.rows:
            try:
                if len(row.cells) > self._width:
                    extra = Refusal("import.past-the-header", text=row.cells[-1], n=len(row.cells))
                    raise self.fault(row, len(row.cells) - 1, extra)
                if not self._is_remark(row) and (value := reader(row)) is not None:
                    found.append(value)
            except Refusal as refusal:
                faults.append(placed(refusal, self.table.place(row)).with_traceback(None))
        if faults:
            raise Faults(faults)
        return found

    def _is_remark(self, row: Row) -> bool:
        """A comment, or the sum under the last row."""
        first = next(filter(None, row.cells))
        words = (cell for cell in row.cells if cell[:1].isalpha())
        is_sum = row is self.table.last_rows[row.sheet] and says(next(words, ""), "column", "sum")
        if is_sum or first.startswith("# "):
            self.leave_out(row)
            return True
        return False

    def leave_out(self, row: Row) -> None:
        self.warn("import.row-left-out", row=row.number, text=next(filter(None, row.cells))[:60])

    def month_first(self, ids: Iterable[str]) -> bool:
        """Day first, unless told, or unless some date can only be read the other way."""
        if self.layout.hints.month_first:
            return True
        seen: dict[str | None, dict[str, object]] = {}
        for id in (id for id in ids if id in self.at):
            for row in self.table.rows:
                if (order := date_order(text := self.text(row, id))) not in seen:
                    column = self.table.title(self.at[id])
                    seen[order] = {"row": row.number, "column": column, "text": text}
        if "day" in seen and "month" in seen:
            other = {"other_row": seen["day"]["row"], "other": seen["day"]["text"]}
            raise Refusal("import.dates-disagree", file=self.table.label, **seen["month"], **other)
        if "month" in seen:
            self.warn("import.month-first", **seen["month"])
        elif "either" in seen and "day" not in seen:
            self.warn("import.day-first", **seen["either"])
        return "month" in seen
