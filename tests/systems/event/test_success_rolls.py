import pytest
from hypothesis import given
from hypothesis import strategies as st

from edad.ledger.messages import Message
from edad.ledger.systems.event.advantage import worth


@pytest.mark.parametrize(
    ("rolled", "expected"),
    [
        ("strength", (1, 40)),
        ("strength+agility", (1, 45)),
        ("strength+agility mastery=sword", (1, 85)),
        ("sword", (1, 85)),
        ("suppleness stat=agility", (1, 70)),
        ("strength with=sword", (1, 80)),
        ("strength mastery=sword,suppleness", (1, 70)),
        ("strength mastery=sword,suppleness,unlearned", (1, 60)),
        ("sword focus=yes", (14, 85)),
        ("sword focus=no", (1, 85)),
        ("strength focus=yes", (6, 40)),
        ("sword advantage=light", (1, 105)),
        ("sword advantage=medium", (1, 125)),
        ("sword advantage=major", (1, 165)),
        ("sword advantage=light,light", (1, 125)),
        ("sword advantage=light,medium", (1, 125)),
        ("sword advantage=light,light,medium", (1, 165)),
        ("sword advantage=major,major", (1, 165)),
        ("sword advantage=light,wounded", (1, 125)),
        ("sword advantage=major,wounded", (1, 165)),
        ("sword advantage=wounded", (1, 85)),
        ("sword advantage=light:min", (21, 85)),
        ("sword advantage=light:both,light", (21, 125)),
        ("sword disadvantage=light,light", (1, 45)),
        ("sword advantage=light disadvantage=medium", (1, 65)),
        ("sword focus=yes disadvantage=light:min", (1, 85)),
        ("sword focus=yes disadvantage=major", (5, 5)),
        ("will mastery=sword disadvantage=major", (1, 1)),
        ("strength advantage=major", (1, 40)),
    ],
)
def test_the_range_of_a_roll_for_success(span, rolled, expected):
    assert span(f"test A {rolled}") == expected


@given(st.lists(st.sampled_from(["light", "medium", "major"])))
def test_advantages_are_worth_the_highest_step_that_their_sum_reaches(steps):
    total = sum({"light": 5, "medium": 10, "major": 20}[step] for step in steps)
    assert worth(steps, "max") == max(step for step in (0, 5, 10, 20) if step <= total)
    assert worth(steps, "min") == 0


def test_a_roll_must_be_strictly_above_its_threshold(game):
    assert game("test A sword --dc 35 --dice 35")["success"] is False
    assert game("test A sword dc=35 --dice 36")["success"] is True
    assert game("test A sword --dc 35 --bonus 1 --dice 35")["success"] is True


def test_a_mastery_that_is_not_on_the_sheet_counts_for_nothing_and_is_pointed_out(game):
    answer = game("test A strength mastery=swrod")
    assert answer["rolls"][0]["max"] == 40
    assert "swrod" in answer["warnings"][0]


def test_a_test_may_face_a_defence_or_another_roll(game):
    assert game("test A sword --vs X:melee --dice 35")["success"] is False
    assert game("test A sword --vs X defence=melee --dice 36")["success"] is True
    opposed = game("test A strength --vs X --dice 30,30")
    assert [(r["max"], r["success"]) for r in opposed["rolls"]] == [(40, False), (60, True)]


def test_affinity_counts_in_diplomacy(game):
    plain = game("test A diplomacy --toward B --dice 7")["total"]
    game("affinity shift B A 3 old friends")
    assert game("test A diplomacy --toward B --dice 7")["total"] == plain + 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("test A suppleness", "event.needs-stat"),
        ("test A strength stat=will", "input.key-twice"),
        ("test A strength dc=3 --dc 4", "input.key-twice"),
        ("test A strength defence=melee", "event.whose-defence"),
        ("test A strength --take 10", Message("dice.not-in-system", what="--take")),
        (
            "test A strength disadvantage=wounded",
            Message("input.unknown", what=Message("word.value")),
        ),
        ("test A strength --dice 41", Message("dice.impossible-face", low=1, high=40)),
    ],
)
def test_a_faulty_test_is_refused_with_its_cause(game, line, cause):
    game.refuses(line, cause)
