from collections import Counter
from random import Random

import pytest

from edad.ledger.core.faces import Chance
from edad.projections.stats.judging import Sample, chi_square_tail


@pytest.fixture
def table(game):
    game("""
        character add A --player Anne str=14 con=18 --item sword
        character add X --npc con=30
    """)
    return game


def faces(game, options=""):
    return game(f"stats {options}")["dice"]


def test_it_counts_rolls_and_faces_by_character_and_die(table):
    table("roll 2d6kh1 --by A --dice 3,5\nroll 1d20 --by X --dice 17\nroll 1R8-20+1dF --dice 9,-1")
    found = table("stats")
    assert found["rolls"] == 3
    assert found["dice"] == {
        "6": {"3": 1, "5": 1},
        "20": {"17": 1},
        "8-20": {"9": 1},
        "F": {"-1": 1},
    }
    assert faces(table, "x") == found["characters"]["X"]["dice"] == {"20": {"17": 1}}


def test_a_reroll_adds_its_own_die_and_repeats_no_other(table):
    table("""
        fight start --side us=A --side them=X --order A,X
        fight act A attack X --dice 15,4
        fight next
        karma reroll A --dice 15
        karma reroll A --dice 16
    """)
    assert faces(table) == {"20": {"15": 2, "16": 1}, "6": {"4": 1}}
    table("undo")
    assert faces(table) == {"20": {"15": 2}, "6": {"4": 1}}


def test_a_typed_face_that_was_corrected_or_undone_was_a_slip(table):
    entry = table("roll 2d6 --by A --dice 1,2")["entry"]
    table(f"correct {entry} --dice 6 --reason misread")
    assert faces(table) == {"6": {"2": 1, "6": 1}}
    assert faces(table, f"--at {entry}") == {"6": {"1": 1, "2": 1}}
    table("undo")
    assert faces(table) == {"6": {"1": 1, "2": 1}}
    table(f"undo {entry}")
    assert table("stats")["rolls"] == 0


def test_a_face_that_the_program_drew_counts_whatever_became_of_it(table):
    table.context.chance = Chance()
    rolled = table("roll 1d20 --by A")
    table(f"correct {rolled['entry']} --dice {rolled['total'] % 20 + 1} --reason fudged")
    table("roll 1d20 --by A\nundo")
    sources = table("stats")["sources"]
    assert (sources["rolled"]["20"]["count"], sources["typed"]["20"]["count"]) == (2, 1)


def test_a_player_counts_only_the_dice_that_they_saw(table):
    table("roll 1d6 --dice 1\nroll 1d6 --dice 2 --secret\nroll 1d6 --dice 3 --to Anne")
    assert [list(faces(table, f"--as {who}")["6"]) for who in ("table", "Anne", "gm")] == [
        ["1"],
        ["1", "3"],
        ["1", "2", "3"],
    ]


def test_loaded_real_dice_do_not_discredit_the_programs(table):
    table(f"roll 300d6 --by A\nroll 40d6 --by A --dice {','.join('1112' * 10)}")
    sources = table("stats A")["sources"]
    assert sources["seeded"]["6"]["fairness"]["verdict"] == "fair"
    assert sources["typed"]["6"]["fairness"]["verdict"] == "uneven"
    assert sources["typed"]["6"]["luck"]["verdict"] == "low"
    assert "The d6 does not look fair" in table.text("stats A")
    assert "Le d6 semble équilibré" in table.text("stats --lang fr")


def test_three_ones_are_too_few_to_tell(table):
    assert "No die" in table.text("stats")
    table("roll 3d20 --by A --dice 1,1,1")
    assert "Too few rolls to tell whether these are fair: d20 (3 of the 100" in table.text("stats")


@pytest.mark.parametrize(
    ("value", "freedom", "chance"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (15.086, 5, 0.01), (43.820, 19, 0.001), (0, 3, 1)],
)
def test_the_tail_agrees_with_the_published_critical_values(value, freedom, chance):
    assert chi_square_tail(value, freedom) == pytest.approx(chance, rel=0.002)


@pytest.mark.parametrize("sides", [6, 20, 85])
def test_fair_dice_are_doubted_about_one_time_in_a_hundred(sides):
    random, size = Random(sides), Sample(1, sides).needed
    samples = [
        Sample(1, sides, Counter(random.choices(range(1, sides + 1), k=size))) for _ in range(1500)
    ]
    assert 3 <= sum(sample.fairness()[0] != "fair" for sample in samples) <= 30
    assert 40 <= sum(sample.luck()[0] == "low" for sample in samples) <= 105
