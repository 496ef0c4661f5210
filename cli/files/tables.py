"""Spreadsheets as people really save them: any separator, a title above, empty rows."""

import csv
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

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


Lines = Callable[[], Iterator[tuple[int, list[str]]]]


@dataclass
class Table:
    label: str
    header: list[str]
    rows: list[Row]
    warnings: list[Message] = field(default_factory=list)

    def place(self, row: Row, column: int | None = None) -> Message:
        if column is None:
            return Message("file.at-row", file=self.label, row=row.number)
        return Message("file.at-cell", file=self.label, row=row.number, column=self.title(column))

    def title(self, column: int) -> str:
        return (self.header[column] if column < len(self.header) else "") or f"#{column + 1}"


def read_table(
    source: Source, score: Callable[[list[str]], int], sheet: str | None = None
) -> Table:
    """The header is the row that `score` rates best, under any separator or in any sheet."""
    readings = _readings(source, sheet)
    tops = {name: _best_header(lines, score) for name, lines in readings.items()}
    name = max(tops, key=lambda name: tops[name][0], default="")
    rating, header = tops.get(name, ((0, 0), None))
    if header is None:
        # A fault of syntax may be why no row was found.
        for lines in readings.values():
            next(_filled(lines), None)
        raise Refusal("file.empty", file=source.label)
    table = Table(source.label, [*header.cells, *[""] * header.cut], [])
    titles = [cell.casefold() for cell in header.cells]
    for row in _filled(readings[name]) if rating[0] else ():
        # A long table may repeat its header.
        if row.number > header.number and [cell.casefold() for cell in row.cells] != titles:
            table.rows.append(row)
    if is_workbook(source):
        # There, a cell past the header is a note in the margin, and no sign of a row gone astray.
        widest = max((len(row.cells) for row in table.rows), default=0)
        table.header += [""] * (widest - len(table.header))
        if others := [other for other in tops if other != name and tops[other][0][0] > 1]:
            table.warnings.append(Message("file.other-sheets", sheet=name, others=others))
    return table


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


def _best_header(
    lines: Lines, score: Callable[[list[str]], int]
) -> tuple[tuple[int, int], Row | None]:
    top: list[Row] = []
    # With the wrong separator, quoting errors are expected.
    with suppress(BadQuotes):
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
        cells = [_tidy(cell) for cell in raw]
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


class BadQuotes(Refusal):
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
        raise BadQuotes("file.open-quote", file=source.label, row=number) from None
