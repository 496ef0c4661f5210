"""Spreadsheets as people really save them: any separator, a title above, empty rows."""

import csv
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress, count, islice
from typing import NamedTuple

from edad.cli.files.empty_cells import MOST_COLUMNS, too_wide
from edad.cli.files.reading import Source
from edad.cli.files.workbooks import Workbook, is_workbook
from edad.ledger.core.names import pick
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

_SEPARATORS = ",;\t|"
# How far down a header may be.
_TOP = 50
_PLAIN = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b\u200e\u200f\u2060\u00ad")


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows beside it. Empty cells at its end are cut."""

    number: int
    cells: list[str]
    cut: int = 0
    # Set when a table is made of several sheets.
    sheet: str | None = None


Score = Callable[[list[str]], int]
Lines = Callable[[], Iterator[tuple[int, list[str]]]]


@dataclass
class Table:
    label: str
    header: list[str]
    rows: list[Row]
    warnings: list[Message] = field(default_factory=list)

    @cached_property
    def filled(self) -> set[int]:
        """The columns that hold something."""
        return {index for row in self.rows for index in compress(count(), row.cells)}

    @cached_property
    def last_rows(self) -> dict[str | None, Row]:
        return {row.sheet: row for row in self.rows}

    def place(self, row: Row, column: int | None = None) -> Message:
        file = (
            Message("file.sheet-of", file=self.label, sheet=row.sheet) if row.sheet else self.label
        )
        if column is None:
            return Message("file.at-row", file=file, row=row.number)
        return Message("file.at-cell", file=file, row=row.number, column=self.title(column))

    def title(self, column: int) -> str:
        return (self.header[column] if column < len(self.header) else "") or f"#{column + 1}"


def read_table(
    source: Source,
    score: Score,
    sheet: str | None = None,
    joins: Callable[[str], bool] = lambda sheet: False,
) -> Table:
    """The header is the row that `score` rates best, under any separator or in any sheet.

    Other sheets with that header are read too, if `joins` takes their names.
    """
    readings = _readings(source, sheet)
    tops = {name: _best_header(lines, score) for name, lines in readings.items()}
    name = max(tops, key=lambda name: (tops[name][0][0], joins(name), tops[name][0][1]), default="")
    rating, header = tops.get(name, ((0, 0), None))
    if header is None:
        # A fault of syntax may be why no row was found.
        for lines in readings.values():
            next(_filled(lines), None)
        raise Refusal("file.empty", file=source.label)
    table = Table(source.label, [*header.cells, *[""] * header.cut], [])
    titles = {cell.casefold() for cell in header.cells}

    def shares_header(other: str) -> bool:
        (own, _), top = tops[other]
        common = [cell for cell in top.cells if cell.casefold() in titles] if top else []
        return joins(other) and own == score(common) == rating[0] > 0

    in_workbook = is_workbook(source)
    read = [other for other in tops if other == name or (in_workbook and shares_header(other))]
    for other in read if rating[0] else ():
        rows = _rows_under(top := tops[other][1] or header, readings[other])
        table.rows += _aligned(table, top, rows, other) if read[1:] else rows
    if len(table.filled) > MOST_COLUMNS:
        raise too_wide(source.label)
    if in_workbook:
        # There, a cell past the header is a note in the margin, and no sign of a row gone astray.
        table.header += [""] * (max(table.filled, default=0) + 1 - len(table.header))
        if read[1:]:
            table.warnings.append(Message("file.several-sheets", sheets=read))
        if others := [other for other in tops if other not in read and tops[other][0][0] > 1]:
            table.warnings.append(Message("file.other-sheets", others=others))
    return table


def _rows_under(header: Row, lines: Lines) -> Iterator[Row]:
    titles = [cell.casefold() for cell in header.cells]
    for row in _filled(lines):
        # A long table may repeat its header.
        if row.number > header.number and [cell.casefold() for cell in row.cells] != titles:
            yield row


def _aligned(table: Table, header: Row, rows: Iterator[Row], sheet: str) -> Iterator[Row]:
    """One sheet's rows, each cell under the table's column of that title, added if need be."""
    places: dict[int, int] = {}

    def place_of(index: int) -> int:
        title = header.cells[index] if index < len(header.cells) else ""
        alike = (i for i, t in enumerate(table.header) if t.casefold() == title.casefold())
        if (found := next((i for i in alike if i not in places.values()), None)) is None:
            found = len(table.header)
            table.header.append(title)
        return found

    for index in range(len(header.cells)):
        places[index] = place_of(index)
    for row in rows:
        cells = {}
        for index in compress(count(), row.cells):
            if index not in places:
                places[index] = place_of(index)
            cells[places[index]] = row.cells[index]
        yield Row(row.number, [cells.get(i, "") for i in range(max(cells) + 1)], sheet=sheet)


def _readings(source: Source, sheet: str | None) -> dict[str, Lines]:
    if not is_workbook(source):
        if sheet is not None:
            raise Refusal("file.no-sheets", file=source.label)
        return {separator: partial(_csv_lines, source, separator) for separator in _SEPARATORS}
    book = Workbook(source)
    names = book.sheets
    if sheet is not None:
        names = [pick("value", sheet, [(name, name) for name in names])]
    return {name: partial(book.rows, name) for name in names}


def _best_header(lines: Lines, score: Score) -> tuple[tuple[int, int], Row | None]:
    top: list[Row] = []
    # With the wrong separator, quoting errors are expected.
    with suppress(BadRow):
        top.extend(islice(_filled(lines), _TOP))
    # The first of the best: a later row is never preferred for being wider.
    best = max(top, key=lambda row: score(row.cells), default=None)
    if best and not score(best.cells):
        best = max(top, key=lambda row: len(row.cells))
    return ((score(best.cells), len(best.cells)) if best else (0, 0)), best


def _filled(lines: Lines) -> Iterator[Row]:
    for number, raw in lines():
        width = len(raw)
        while raw and not raw[-1]:
            raw.pop()
        cells = [cell and _tidy(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells, width - len(cells))


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_PLAIN))
    cell = cell.strip()
    # The two ways to keep a spreadsheet from computing a text.
    if cell.startswith(("'=", "'+", "'-", "'@")):
        return cell[1:]
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


class BadRow(Refusal):
    pass


def _csv_lines(source: Source, separator: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in source.text():
            taken.append(line)
            yield line

    number = 1
    try:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            # A quote left open would swallow the rows below it without a word.
            if len(taken) > 1 or taken[0].count('"') % 2:
                list(csv.reader(taken, delimiter=separator, skipinitialspace=True, strict=True))
            taken.clear()
            yield number, cells
            number += 1
    except csv.Error:
        if len(taken[-1]) > csv.field_size_limit():
            raise BadRow("file.long-cell", file=source.label, row=number) from None
        raise BadRow("file.open-quote", file=source.label, row=number) from None
