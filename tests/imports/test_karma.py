import pytest

from edad.ledger.refusal import Refusal
from other_tools import lines, save

HEADER = "Date,Personnage,Montant,Motif\n"


@pytest.fixture
def game(game):
    game("character add Tom karma=0 --player Marc\ncharacter add Zoé karma=0")
    return game


def movements(game, name="Tom", options=""):
    found = game(f"karma statement {name} {options}")["movements"]
    return [(m["date"], m["amount"], m["reason"]) for m in found]


def test_movements_keep_their_dates_and_reasons_and_one_undo_takes_them_back(game):
    file = save(HEADER + '2025-01-31,Tom,4,La mine\n2025-02-02,tom,−1,"Relance, ratée"')
    assert game(f"import karma {file}")["imported"] == 2
    assert movements(game) == [("2025-01-31", 4, "La mine"), ("2025-02-02", -1, "Relance, ratée")]
    assert "2025-02-02" in game.text("log").splitlines()[-1]
    assert "La mine" not in game.text("log").splitlines()[-1]
    game("undo")
    assert movements(game) == []
    assert game(f"import karma {file}")["imported"] == 2


def test_identical_rows_are_two_movements_and_a_longer_file_adds_only_the_rest(game):
    row = "2025-01-31,Tom,-1,Relance\n"
    for copies, expected in [(2, (2, 0)), (2, (0, 2)), (3, (1, 2)), (3, (0, 3))]:
        data = game(f"import karma {save(HEADER + row * copies)}")
        assert (data["imported"], data["skipped"]) == expected
    assert game("sheet Tom")["karma"] == -3


def test_only_a_debt_that_remains_is_warned_of(game):
    rows = "2025-01-30,Tom,-5,a\n2025-01-31,Tom,6,b\n2025-01-31,Zoé,-1,c"
    [warning] = game(f"import karma {save(HEADER + rows)}")["warnings"]
    assert warning.startswith("Zoé is in debt")


def test_an_unknown_name_is_refused_at_its_row_until_it_is_mapped(game):
    file = save(HEADER + "2025-01-31,Tom,1,a\n2025-01-31,To,2,b")
    game.refuses(f"import karma {file}", "file.at-cell", row=3, column="Personnage")
    game(f"import karma {file} --map To=Zoé")
    assert game("sheet Zoé")["karma"] == 2


def test_gains_and_spends_may_have_a_column_each_and_a_secret_stays_one(game):
    file = save("who;earned;spent;why;secret\nTom;5;;a;\nTom;;2;b;no\nTom;;1;la dague;yes")
    assert "no date" in game(f"import karma {file}")["warnings"][0]
    assert (game("sheet Tom")["karma"], game("sheet Tom --as Marc")["karma"]) == (2, 3)
    assert "dague" not in game.text("log --as Marc")


def test_a_sum_under_the_table_and_a_zero_are_left_out_aloud(game):
    data = game(
        f"import karma {lines(HEADER + '2025-01-31,Tom,4,a', '2025-01-31,Tom,0,b', 'Total,,4,')}"
    )
    assert (data["imported"], data["skipped"], len(data["warnings"])) == (1, 2, 2)


@pytest.mark.parametrize(
    ("dates", "options", "expected", "warning"),
    [
        (["01/02/2025", "13/02/2025"], "", "2025-02-01", None),
        (["01/02/2025", "03/02/2025"], "", "2025-02-01", "--month-first"),
        (["01/02/2025", "02/13/2025"], "", "2025-01-02", "month first"),
        (["01/02/2025", "03/02/2025"], "--month-first", "2025-01-02", None),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed_in_silence(
    game, dates, options, expected, warning
):
    file = save(HEADER + "".join(f"{date},Tom,1,a\n" for date in dates))
    warnings = game(f"import karma {file} {options}")["warnings"]
    assert movements(game)[0][0] == expected
    assert [warning in text for text in warnings] == ([True] if warning else [])


def test_dates_that_disagree_are_refused_with_both_rows(game):
    file = save(HEADER + "13/02/2025,Tom,1,a\n02/14/2025,Tom,1,a")
    game.refuses(f"import karma {file}", "import.dates-disagree", row=3, other_row=2)


@pytest.mark.parametrize(
    "rows",
    [
        ("Nom;Type;Montant", "Tom;Gain;4", "Tom;Dépense;3"),
        ("Nom;Type;Montant", "Tom;Bonus;4", "Tom;Dépense;-3"),
        ("Nom;Gagné;Dépensé;Karma", "Tom;4;;4", "Tom;;3;1"),
        ("Nom;Gagné;Dépensé", "Tom;4;-", "Tom;–;3"),
    ],
)
def test_a_spend_is_never_taken_for_a_gain(game, rows):
    game(f"import karma {lines(*rows)}")
    assert [amount for _, amount, _ in movements(game)] == [4, -3]


def test_an_unsigned_amount_that_is_neither_gain_nor_spend_is_refused(game):
    file = lines("Nom;Type;Montant", "Tom;Dépense;4", "Tom;Relance;1")
    game.refuses(f"import karma {file}", "file.at-cell", row=3, column="Type")


def test_a_french_refusal_names_a_field_as_it_can_be_typed(game, tmp_path):
    file = tmp_path / "karma.csv"
    file.write_text("Untel;Montant\nZoé;3\n", "utf-8")
    with pytest.raises(Refusal) as refused:
        game(f'import karma "{file}"')
    assert "--colonne personnage=" in refused.value.render("fr")
    assert game(f'import karma "{file}" --colonne personnage=Untel')["imported"] == 1
