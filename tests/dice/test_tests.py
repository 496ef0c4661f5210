import pytest


@pytest.fixture
def pair(game):
    game("character add Brann dex=12 stealth=3\ncharacter add Maëlle wis=13 perception=1")
    return game


@pytest.mark.parametrize(("face", "success", "margin"), [(10, False, 0), (11, True, 1)])
def test_a_test_must_beat_its_difficulty(pair, face, success, margin):
    result = pair(f"test Brann Discrétion --dc 13 --bonus -2 --dice {face}")
    assert (result["success"], result["margin"]) == (success, margin)


def test_a_tie_goes_against_the_one_who_acts(pair):
    rolls = pair("test Brann stealth --vs Maëlle:perception --dice 10,11")["rolls"]
    assert [(roll["total"], roll["success"]) for roll in rolls] == [(15, False), (15, True)]


def test_the_whole_party_can_test_at_once(pair):
    rolls = pair("test party perception --dc 12 --dice Maëlle=9,Brann=12")["rolls"]
    assert [(roll["by"], roll["success"]) for roll in rolls] == [("Brann", False), ("Maëlle", True)]


def test_a_test_has_one_thing_to_beat(pair):
    pair.refuses("test Brann stealth --dc 5 --vs Maëlle", "dice.dc-and-opponent")
    pair.refuses("test Brann stealth --vs Brann", "dice.against-oneself")
