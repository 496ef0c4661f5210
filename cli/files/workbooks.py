"""Excel workbooks, as rows of text."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from io import BytesIO
from typing import Any

from edad.cli.files.empty_cells import without_empty_cells
from edad.cli.files.reading import LARGEST_FILE, Source
from edad.ledger.refusal import Refusal

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_MOST_ROWS = 1_048_576
_UNCOMPUTED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP, _OLD_OR_LOCKED))


class Workbook:
    def __init__(self, source: Source) -> None:
        self._label = source.label
        with self._explained():
            from openpyxl import load_workbook

            lean, uncomputed = self._lean(source)
            self._values = load_workbook(BytesIO(lean), read_only=True, data_only=True)
            # A formula that was never computed has no value, and must not pass for a blank.
            self._formulas = load_workbook(BytesIO(lean), read_only=True) if uncomputed else None
        self.sheets = [s.title for s in self._values.worksheets if s.sheet_state == "visible"]

    def _lean(self, source: Source) -> tuple[bytes, bool]:
        """The workbook without its empty cells, and whether it has such formulas."""
        lean, uncomputed = BytesIO(), False
        with (
            zipfile.ZipFile(source.binary()) as archive,
            zipfile.ZipFile(lean, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy,
        ):
            # `zipfile` holds each part to the size that it states.
            if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
                most = LARGEST_FILE // 1_000_000
                raise Refusal("file.unpacks-too-large", file=self._label, most=most)
            for name in dict.fromkeys(archive.namelist()):
                content = archive.read(name)
                if b"sheetData" in content:
                    content = without_empty_cells(content, self._label)
                    uncomputed = uncomputed or bool(_UNCOMPUTED.search(content))
                copy.writestr(name, content)
        return lean.getvalue(), uncomputed

    def rows(self, sheet: str) -> Iterator[tuple[int, list[str]]]:
        with self._explained():
            formulas = _cells(self._formulas[sheet]) if self._formulas else None
            for number, row in enumerate(_cells(self._values[sheet]), 1):
                if number > _MOST_ROWS:
                    raise Refusal("file.not-xlsx", file=self._label)
                if formulas:
                    pairs = zip(row, next(formulas), strict=True)
                    row = tuple(formula if value is None else value for value, formula in pairs)
                yield number, ["" if value is None else _text(value) for value in row]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        # openpyxl warns of each feature that it leaves out, such as a drop-down list.
        warnings.filterwarnings("ignore", module="openpyxl")
        try:
            yield
        except Refusal:
            raise
        # A damaged workbook raises whatever the zip, XML and cell readers do.
        except Exception:
            raise Refusal("file.not-xlsx", file=self._label) from None


def _cells(sheet: Any) -> Iterator[tuple[object, ...]]:
    # Some programs state a wrong size, and the rows past it would be lost.
    sheet.reset_dimensions()
    yield from sheet.iter_rows(values_only=True)


def _text(value: object) -> str:
    if isinstance(value, float):
        # Fifteen digits, as a spreadsheet shows. A last zero keeps 1.125 from reading as 1125.
        digits = format(Decimal(f"{value:.15g}"), "f")
        return digits + "0" * (digits[-4:-3] == ".")
    if isinstance(value, datetime.datetime):
        return value.isoformat(timespec="seconds").removesuffix("T00:00:00")
    return str(value)
