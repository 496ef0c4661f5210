"""Takes the empty cells out of a workbook's sheet, as openpyxl would build every one of them."""

import re

from edad.ledger.refusal import Refusal

MOST_COLUMNS = 1000
# A sheet has no more than this, full or empty.
_WIDEST = 16_384
_EMPTY = rb"<(?:\w+:)?c(?:\s[^<>]*?)?(?:/>|>\s*</(?:\w+:)?c>)\s*"
_EMPTY_RUN = re.compile(rb"(?:%s)++(</(?:\w+:)?row>|<(?:\w+:)?c\s[^<>]*\br=)?" % _EMPTY)
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_CELL = re.compile(rb"<(?:\w+:)?c[\s/>]")
_FULL_CELL = re.compile(rb"</(?:\w+:)?c>")


def too_wide(label: str) -> Refusal:
    return Refusal("file.too-wide", file=label, most=MOST_COLUMNS)


def without_empty_cells(sheet: bytes, label: str) -> bytes:
    """Those before a cell that does not state its place are kept, as they give it one."""
    sheet = _EMPTY_RUN.sub(lambda run: run[1] or run[0], sheet)
    start = 0
    for end in (*(found.end() for found in _ROW_END.finditer(sheet)), len(sheet)):
        for cells, most in ((_FULL_CELL, MOST_COLUMNS), (_CELL, _WIDEST)):
            # A cell takes four bytes at least, so most rows need no counting.
            counted = cells.finditer(sheet, start, end) if end - start > 4 * most else ()
            if any(count == most for count, _ in enumerate(counted)):
                raise too_wide(label)
        start = end
    return sheet
