"""Workbooks of several sheets, and those that are mostly empty cells."""

import io
import zipfile

import pytest
from openpyxl import Workbook

from edad.cli.files.reading import Source
from edad.cli.files.workbooks import Workbook as Read
from other_tools import imported, rolls_of, save

HEADER = ["Character", "Time", "Total"]


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def with_cells(cells):
    """A workbook of one roll, whose row ends in this XML."""
    source = zipfile.ZipFile(io.BytesIO(workbook(Jets=[HEADER, ["Maë", "20:15", 7]])))
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            end = b"</row></sheetData>"
            copy.writestr(name, source.read(name).replace(end, cells + end))
    return saved.getvalue()


def test_every_sheet_with_the_header_is_read_whatever_the_order_of_its_columns(game):
    content = workbook(
        Une=[HEADER, ["Maë", "20:15", 7], ["Total", None, 7]],
        Deux=[["Séance 2"], ["Total", "Time (Old)", "Time", "Character"], [9, "x", "21:00", "Tom"]],
        Secrets=[HEADER, ["Liche", "22:00", 20]],
    )
    warnings = " ".join(game(f"import rolls {save(content)}")["warnings"])
    found = [(roll.speaker, roll.time, roll.total) for _, roll in imported(game)]
    assert found == [("Maë", "20:15:00", 7), ("Tom", "21:00:00", 9)]
    assert "all read: Une, Deux" in warnings and "not read: Secrets" in warnings


def test_a_fault_names_its_sheet(game):
    content = workbook(Une=[HEADER, ["Maë", "20:15", 7]], Deux=[HEADER, ["Tom", "21:00", "sept"]])
    refusal = game.refuses(f"import rolls {save(content)}", "file.not-number")
    assert 'sheet "Deux", row 2' in str(refusal)


@pytest.mark.parametrize(
    "cells", [b"<c/>" * 1_000_000, b'<c r="XFD2" s="0"/>', b'<c r="D2"></c>'], ids=len
)
def test_empty_cells_are_not_built(game, cells):
    content = with_cells(cells)
    assert [len(row) for _, row in Read(Source(content, "x")).rows("Jets")] == [3, 3]
    assert [roll.total for roll in rolls_of(game, content)] == [7]


@pytest.mark.parametrize(
    "content",
    [
        with_cells(b"<c><v>1</v></c>" * 1001),
        with_cells(b"<c/>" * 20_000 + b"<c><v>1</v></c>"),
        ("Total" + ",x" * 1001 + "\n7" + ",1" * 1001).encode(),
    ],
    ids=len,
)
def test_too_many_columns_are_refused(game, content):
    game.refuses(f"import rolls {save(content)}", "file.too-wide", most=1000)
