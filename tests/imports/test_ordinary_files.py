"""Spreadsheets that mean one plain thing, and are easily read as another."""

import pytest

from other_tools import dice, lines, rolls_of, save


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize(
    "names", [("RAPHAËL", "ANAÏS", "Éole"), ("ÉLOÏSE", "Benoît"), ("Maître François", "Noël")]
)
def test_an_encoding_is_judged_by_whole_words(game, encoding, names):
    file = save("\n".join(["Nom", *names]), encoding=encoding)
    assert game(f"import characters {file}")["characters"] == list(names)


@pytest.mark.parametrize("name", ["GAËL", "LOÏC", "ÂME", "Søren", "L’ÎLE", "ÖZ"])
def test_windows_is_preferred_in_doubt(game, name):
    file = save(f"Nom\n{name}", encoding="cp1252")
    assert game(f"import characters {file}")["characters"] == [name.replace("’", "'")]


def test_a_roster_gives_what_character_add_would(new_game):
    game = new_game("classic")
    prose = "Vue le 3 mars au marché, elle ment sur son âge."
    file = lines("name;initiative;histoire", f"Maë, la rousse;+2;{prose}", "Tom;4;Meunier")
    warnings = " ".join(game(f"import characters {file}")["warnings"])
    assert "histoire" in warnings and "becomes Maë la rousse" in warnings
    game("character add A initiative=+2\ncharacter add B initiative=4")
    for name, twin in (("Maë", "A"), ("Tom", "B")):
        assert game(f"sheet {name}")["stats"] == game(f"sheet {twin}")["stats"]
    assert game(f"import karma {lines('nom;montant', 'Maë, la rousse;3')}")["imported"] == 1


def test_a_lone_column_of_rolls_takes_the_sides_that_are_given(game):
    rolls = rolls_of(game, "Jet\n3\n20", "--sides 20")
    assert [dice(roll) for roll in rolls] == [[(3, 1, 20)], [(20, 1, 20)]]
    game.refuses(f"import rolls {lines('Jet', '21')} --sides 20", "import.impossible-face")
    unused = game(f"import rolls {lines('Nom,Total', 'Maë,23')} --sides 20")["warnings"]
    assert "--sides changed nothing" in unused[0]


def movements(game, *rows):
    game("character add Maë karma=0")
    game(f"import karma {lines('Nom,Date,Montant,Motif', *(f'Maë,{row}' for row in rows))}")
    return [(m["amount"], m["reason"]) for m in game("karma statement Maë")["movements"]]


def test_karma_is_recorded_by_date_even_within_a_day_of_a_file_that_runs_backward(game):
    rows = ["2026-03-01,-5,c", "2026-03-01,4,b", "2026-01-01,2,a"]
    assert movements(game, *rows) == [(2, "a"), (4, "b"), (-5, "c")]


def test_a_date_of_the_story_is_kept_as_written(game):
    rows = ["3 Brumaire 412,2,la mine", "Nuit des Cendres,1,"]
    assert movements(game, *rows) == [(2, "3 Brumaire 412 — la mine"), (1, "Nuit des Cendres")]


def test_the_same_karma_read_with_other_columns_is_pointed_out(game):
    game("character add Maë")
    file = lines("Nom,Date,En jeu,Montant", "Maë,2026-01-20,Aube,2", "Maë,2026-02-20,Nuit,3")
    game(f"import karma {file}")
    assert "count twice" in game(f'import karma {file} --column "date=En jeu"')["warnings"][-1]


def test_an_overlong_cell_is_not_blamed_on_a_quote(game):
    file = lines("Nom,Total,Motif", f"Maë,3,{'x' * 200_000}")
    game.refuses(f"import rolls {file}", "file.long-cell", row=2)
