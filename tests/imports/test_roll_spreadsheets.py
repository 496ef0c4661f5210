from decimal import Decimal

import pytest

from edad.ledger.messages import Message
from other_tools import dice, imported, lines, rolls_of, save


def test_words_in_number_columns_are_read_for_what_they_say(game):
    rows = [
        ",Episode,Time,Character,Type of Roll,Total Value,Natural Value,Crit?",
        "0,E1,0:12:03,Tom ,Stealth,Nat20,,Y",
        "1,E1,0:13:00,Maë,Insight,Unknown,Unknown,",
        "2,E1,1;14:00,Maë,Insight,12,9,",
    ]
    file = save("\n".join(rows))
    left_out, no_size = game(f"import rolls {file}")["warnings"]
    assert ("left out: Crit?." in left_out) and "--sides 20" in no_size
    assert [(r.speaker, r.time, r.text, r.faces, r.total) for _, r in imported(game)] == [
        ("Tom", "E1 00:12:03", "Stealth", [20], None),
        ("Maë", "E1 00:13:00", "Insight", [], None),
        ("Maë", "E1 1;14:00", "Insight", [9], 12),
    ]
    assert game("stats")["dice"] == {}
    game(f"undo\nimport rolls {file} --sides 20")
    assert game("stats")["dice"]["20"]["9"] == 1


def test_a_french_sheet_has_semicolons_decimal_commas_and_the_day_first(game):
    sheet = "Date;Heure;Joueur;Personnage;Formule;Faces;Résultat;Secret\n"
    sheet += "13/02/2025;20h30;Anne;Maë;(1d8+1d6)/2;7, 2;4,5;oui"
    [roll] = rolls_of(game, sheet.encode("cp1252"))
    assert (roll.speaker, roll.time, roll.total) == ("Maë", "2025-02-13T20:30:00", Decimal("4.5"))
    assert (dice(roll), imported(game)[0][0]) == ([(7, 1, 8), (2, 1, 6)], "gm")


@pytest.mark.parametrize(
    "sheet",
    [
        "Qui;Dé;Résultat\nTom;d20;14",
        "who,roll,dice,total\nTom,1d20+2,14,16",
        "Name,Roll,Die,Bonus,Total\nTom,Stealth,d20,+3,17",
        "Nom\tType de dé\tJet\tTotal\nTom\t20\t14\t15",
        "Name,d20,Total\nTom,14,19",
    ],
)
def test_a_vague_header_is_told_by_what_its_column_holds(game, sheet):
    assert [dice(roll) for roll in rolls_of(game, sheet)] == [[(14, 1, 20)]]


def test_headers_that_cannot_be_guessed_are_asked_for_and_named_either_way_round(game):
    file = save("Mes jets\nHéros,Bilan\nTom,14")
    game.refuses(f"import rolls {file}", "import.missing-column", id="total", known="Héros, Bilan")
    game.refuses(
        f"import rolls {file} --column speaker=Héros --column total=X",
        "import.no-such-column",
        known="Héros, Bilan",
    )
    game.refuses(
        f"import rolls {file} --column total=Bilan --column x=Héros", "import.no-such-field"
    )
    game(f"import rolls {file} --column total=bilan --column Héros=personnage")
    assert [(roll.speaker, roll.total) for _, roll in imported(game)] == [("Tom", 14)]


def test_every_wrong_row_is_named_with_its_column_and_cause(game):
    rows = ["Name,Date,Formula,Faces,Total", "A,,1d6,3,3", "B,,1d6,7,7", "", "C,,,,03-Feb"]
    rows += ["D,31/02/2025,,,2", "E,,,,lots", "F,,,,1,5"]
    said = game.refuses(f"import rolls {lines(*rows)}", "import.nothing-imported").lines()
    for row, column, cause in [
        (3, "Faces", Message("import.impossible-face", face=7, low=1, high=6)),
        (5, "Total", Message("file.became-date", text="03-Feb")),
        (6, "Date", Message("input.not-date", text="31/02/2025")),
        (7, "Total", Message("file.not-number", text="lots")),
        (8, "#6", Message("import.past-the-header", text="5", n=6)),
    ]:
        place = Message("file.at-cell", file="file.txt", row=row, column=column)
        assert said[said.index(place) + 1] == cause


def test_a_remark_under_the_table_is_no_roll_and_is_said_to_be_left_out(game):
    data = game(f"import rolls {lines('Name,Total', 'Tom,4', 'Kept by Anne')}")
    assert data["imported"] == 1
    assert "row 3" in data["warnings"][0]


def played(game):
    game("""
        character add -Tom --player Marc
        roll 2d6+1d8-20 --by -Tom --for "la porte; vite" --dice 3,4,8
        note Rien, ou presque
        roll 1d20 --secret --dice 13
        roll 1d4 --dice 1
        undo
        roll 4dF
        """)


@pytest.mark.parametrize("options", ["--format csv", "--format csv-fr --lang fr"])
def test_an_export_comes_back_with_the_same_dice_and_its_secrets(new_game, options):
    first, second = new_game(), new_game()
    played(first)
    first(f"export {options} -o out.csv")
    data = second("import rolls out.csv")
    assert (data["imported"], data["hidden"], data["warnings"]) == (3, 1, [])
    roll = imported(second)[0][1]
    assert (roll.speaker, roll.text, roll.total) == ("-Tom", "la porte; vite", -5)
    for viewer in ("gm", "table"):
        assert second(f"stats --as {viewer}")["dice"] == first(f"stats --as {viewer}")["dice"]


def test_an_export_adds_nothing_to_its_own_campaign_nor_in_another_language(new_game):
    first, second = new_game(), new_game()
    played(first)
    first(f"import rolls {lines('Name,Total', 'Zoé,4')}")
    first("export --format csv -o en.csv\nexport --format csv-fr --lang fr -o fr.csv")
    assert (first("import rolls en.csv")["skipped"], len(imported(first))) == (4, 1)
    assert second("import rolls en.csv")["imported"] == 4
    assert second("import rolls fr.csv")["imported"] == 0


@pytest.mark.parametrize(
    ("header", "secret", "shown"),
    [
        ("Visibilité", "non", "oui"),
        ("Visibilité", "MJ", ""),
        ("Public", "", "x"),
        ("Jet secret", "x", "-"),
        ("Secret;Caché", "oui;", ";"),
        ("Secret;Caché", ";oui", "non;non"),
    ],
)
def test_a_roll_stays_hidden_however_the_sheet_says_so(game, header, secret, shown):
    file = lines(f"Nom;Total;{header}", f"Ogre;7;{secret}", f"Tom;9;{shown}")
    assert game(f"import rolls {file}")["warnings"] == []
    assert [(to, roll.speaker) for to, roll in imported(game)] == [("gm", "Ogre"), ("table", "Tom")]


def test_a_column_of_die_sizes_is_not_taken_for_faces(game):
    rolls = rolls_of(game, "Nom;Dé;Résultat\nTom;20;15\nTom;6;3")
    assert [(roll.faces, roll.total) for roll in rolls] == [([], 15), ([], 3)]


def test_a_count_and_a_size_in_brackets_as_foundry_writes_them_size_the_dice(game):
    [roll] = rolls_of(game, "Nom;Formule;Faces\nTom;(2)d(8) + (1)d(4);7 2 3")
    assert dice(roll) == [(7, 1, 8), (2, 1, 8), (3, 1, 4)]


def test_an_hour_is_not_taken_for_the_year_of_a_date_that_has_none(game):
    file = lines("Nom;Date;Total", "Tom;9/17 20:58:46;4", "Tom;13/02/2025;5")
    assert game(f"import rolls {file}")["warnings"] == []
    assert [roll.time for _, roll in imported(game)] == ["9/17 20:58:46", "2025-02-13"]
