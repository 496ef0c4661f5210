import pytest

from edad.ledger.core.faces import Chance
from edad.ledger.messages import Message


@pytest.fixture
def duel(game):
    game("""
        character add Brann con=20 --item axe
        character add Corbin --npc con=20 --item axe
    """)
    return game


def sources(game):
    events = game("log --last 1")["entries"][0]["events"]
    dice = [die for event in events for die in event["data"].get("dice", ())]
    return [die.get("source", "rolled") for die in dice]


def test_each_die_records_where_its_face_came_from(game):
    game("roll 2d6 --dice 4")
    assert sources(game) == ["typed", "seeded"]
    game.context.chance = Chance()
    game("roll 1d6")
    assert sources(game) == ["rolled"]


def test_an_impossible_face_is_refused_even_by_force_and_a_spare_one_is_not_used(game):
    game.refuses("roll 1d20 --dice 21 --force promis", "dice.impossible-face", face=21)
    game.refuses("roll 1d20 --dice douze", "input.not-whole")
    spare = game("roll 1d20 --dice 5,6")
    assert (spare["total"], len(spare["warnings"])) == (5, 1)


def test_faces_go_to_those_who_are_named(duel):
    rolls = duel("test Brann agility --vs Corbin --dice corb=3,17")["rolls"]
    assert {roll["by"]: roll["faces"] for roll in rolls} == {"Brann": [17], "Corbin": [3]}


def test_a_face_typed_ahead_is_checked_at_once(duel):
    duel("fight start --side a=Brann --side b=Corbin --order Brann,Corbin")
    duel.refuses(
        "fight act Brann attack Corbin --dice 2,7",
        "dice.impossible-face",
        die=Message("dice.die-of", die="d6", purpose=Message("rule.purpose.damage")),
        face=7,
    )


def test_off_a_terminal_a_missing_die_is_named_and_only_when_it_is_needed(duel):
    duel("fight start --side a=Brann --side b=Corbin --order Brann,Corbin\noption dice.missing ask")
    duel("fight act Brann attack Corbin --dice 2\nfight next")
    duel("fight act Corbin attack Brann --dice 15")
    duel.refuses(
        "fight next", "dice.die-of", name="Corbin", die="d6", purpose=Message("rule.purpose.damage")
    )
    assert duel("fight next --dice 4")["fighters"]["Brann"]["hp"] == 16


def test_on_a_terminal_each_face_is_asked_for_in_turn(duel):
    asked, answers = [], iter([15, None])

    def ask(die):
        asked.append(die.describe().render("en"))
        return next(answers)

    duel("fight start --side a=Brann --side b=Corbin --order Brann,Corbin\noption dice.missing ask")
    duel.context.chance = Chance(ask=ask)
    duel("fight act Brann attack Corbin\nfight next")
    assert asked == ["Brann's d20 (attack)", "Brann's d6 (damage)"]
    assert sources(duel) == ["typed", "rolled"]
