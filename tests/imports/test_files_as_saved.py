"""A file as people really save it reads like a clean one."""

import datetime
import io
import os
import unicodedata
import zipfile
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from edad.cli.files import cells, reading
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from other_tools import save

CLEAN = (
    "Date,Personnage,Montant,Motif\n2025-01-31,Éloïse,4,Château pillé\n2025-02-01,Éloïse,-1,Été\n"
)
EXPECTED = [("2025-01-31", 4, "Château pillé"), ("2025-02-01", -1, "Été")]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


ROWS = [
    ["Karma de la campagne"],
    [],
    [None, "Date", "Personnage", "Montant", "Motif"],
    [None, datetime.date(2025, 1, 31), "Éloïse", 4.0, "Château pillé"],
    [None, "1er février 2025", "Éloïse ", "-1", "Été"],
]
HEAD, FIRST, SECOND = CLEAN.splitlines(keepends=True)
SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    **{name: CLEAN.encode(name) for name in ("cp1252", "mac_roman", "cp850", "utf-32")},
    "two encodings": (HEAD + FIRST).encode() + SECOND.encode("cp1252"),
    "separate accents": unicodedata.normalize("NFD", CLEAN),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace(";4;", ";4,00;"),
    "tabs and old line ends": CLEAN.replace(",", "\t").replace("\n", "\r"),
    "spaces and quotes": CLEAN.replace(",", ", ").replace("Été", '"Été"').replace(" p", "\u00a0p"),
    "title and empty rows": f'"Karma", 2025; v2\n\n{HEAD.upper()},,,\n{FIRST} \n{SECOND},,,\n\x1a',
    "repeated header": HEAD + FIRST + HEAD + SECOND,
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a workbook": workbook(Notes=[["Rien"]], Karma=ROWS),
}


@pytest.fixture
def game(game):
    game("character add Éloïse karma=0")
    return game


@pytest.mark.parametrize("how", SAVED)
def test_each_way_of_saving_gives_the_same_movements(game, how):
    assert game(f"import karma {save(SAVED[how], 'karma.dat')}")["warnings"] == []
    found = game("karma statement Éloïse")["movements"]
    assert [(m["date"], m["amount"], m["reason"]) for m in found] == EXPECTED
    assert game(f"import karma {save(CLEAN)}")["imported"] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
def test_a_script_is_read_the_same_way(game, encoding):
    script = save(
        "# Séance\r\nnote «\u00a0L’été\u00a0»\r\nkarma bonus Éloïse Bravo", encoding=encoding
    )
    game(f"run {script}")
    assert "L'été" in game.text("log")
    assert game("sheet Éloïse")["karma"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "file.empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(1, 200)), "file.not-text"),
        ("Имя,Персонаж".encode("cp1251"), "file.unknown-encoding"),
        (CLEAN.encode("utf-16")[:-1], "file.not-text"),
        (CLEAN.replace("Château", '"Château').encode(), Message("file.open-quote", row=2)),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "file.not-xlsx"),
        (SAVED["a workbook"][:900], "file.not-xlsx"),
        (
            workbook(K=[*ROWS[:4], [None, None, "Éloïse", "=2+2"]]),
            Message("file.at-cell", row=5, column="Montant"),
        ),
        (b"Personnage,Montant,Montant\nA,1,2", "import.twin-columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_cause(game, content, cause):
    game.refuses(f"import karma {save(content)}", cause)


def test_one_sheet_can_be_chosen_and_the_others_come_in_later(game):
    file = save(workbook(An1=ROWS, An2=[ROWS[2], [None, "2026-01-01", "Éloïse", 9, "Neuf"]]))
    assert game(f"import karma {file} --sheet an2")["imported"] == 1
    whole = game(f"import karma {file}")
    assert (whole["imported"], "An1, An2" in whole["warnings"][0]) == (2, True)


def test_a_file_or_a_workbook_that_unpacks_past_the_limit_is_refused(game):
    os.truncate(file := save(b"a"), reading.LARGEST_FILE + 1)
    game.refuses(f"import rolls {file}", "file.too-large", most=200)
    with (
        zipfile.ZipFile(
            save(SAVED["a workbook"]), "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/worksheets/sheet9.xml", "w") as sheet,
    ):
        sheet.writelines([b" " * 1_000_000] * 200)
    game.refuses("import karma file.txt", "file.unpacks-too-large")


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *(("+ 4", 4), ("−3", -3), ("(5)", -5), ("12,0", 12), ("1.2E+01", 12), ("１２", 12)),
        *(("1\u202f250", 1250), ("1.250,5", Decimal("1250.5")), ("0,125", Decimal("0.125"))),
    ],
)
def test_numbers_are_read_in_either_convention(cell, number):
    assert cells.read_number(cell) == number


@pytest.mark.parametrize("cell", ["1,250", "1.250", "4 PV", "1e99", "NaN", "1,2,3", "#REF!"])
def test_a_doubtful_number_is_refused(cell):
    with pytest.raises(Refusal):
        cells.read_number(cell)


@given(st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 1, 1)))
def test_a_date_reads_the_same_however_it_is_written(day):
    forms = ("%d/%m/%Y", "%d.%m.%y", "%Y/%m/%d", "%Y%m%d", "%d-%b-%y", "%A, %B %d, %Y", "%F 00:00")
    serial = str((day - datetime.date(1899, 12, 30)).days)
    written = [day.strftime(form.replace("%F", "%Y-%m-%d")) for form in forms]
    assert {cells.read_moment(cell) for cell in [*written, serial]} == {day.isoformat()}


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("mar. 4 mars 2025 à 20h30", "2025-03-04T20:30:00"),
        ("March 4th, 2025 12:05 AM", "2025-03-04T00:05:00"),
        ("2025-03-04T20:30:00.5+01:00", "2025-03-04T19:30:00Z"),
        ("4 juil. 2025", "2025-07-04"),
    ],
)
def test_a_time_of_day_is_kept_and_a_zone_becomes_utc(cell, moment):
    assert cells.read_moment(cell) == moment


@given(st.text("0123456789/.,:-+ ehTZ()marsé²", max_size=24))
def test_no_cell_gives_anything_but_a_value_or_a_refusal(cell):
    for read in (cells.read_number, cells.read_moment):
        try:
            assert isinstance(read(cell), int | Decimal | str)
        except Refusal as refusal:
            assert refusal.render("fr")
