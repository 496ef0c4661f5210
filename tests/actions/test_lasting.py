"""Conditions that run out, temporary hit points and rests, in every system."""

import pytest


def steps_until_free(table, name):
    for count in range(80):
        if not table.conditions(name):
            return count
        table.move_on()
    pytest.fail("it never ends")


def test_a_condition_runs_out_and_a_longer_one_later(table):
    table.start()
    table.game("condition X add dazed rounds=1\ncondition Y add dazed rounds=2")
    assert steps_until_free(table, "X") > 0
    assert steps_until_free(table, "Y") > 2
    assert table.game("audit")["problems"] == []


def test_one_that_an_action_gives_lasts_until_its_bearer_has_played(table):
    table.start()
    _, dice, _, missed = table.spell
    table.act(f"blast Y condition=slowed rounds=1 --dice {dice},{missed}")
    assert steps_until_free(table, "Y") >= 2


def test_temporary_hit_points_go_first_and_do_not_add_up(table):
    game = table.game
    game("heal A 5 --temp\nheal A 3 --temp\ndamage A 4")
    assert (game("sheet A")["temp_hp"], table.lost("A")) == (1, [0])
    game("damage A 4\nheal A 1")
    assert (game("sheet A")["temp_hp"], table.lost("A")) == (0, [2])
    game("heal A 5 --temp\nheal A 0 --temp")
    assert game("sheet A")["temp_hp"] == 0


def test_an_action_gives_temporary_hit_points(game):
    game("action add A ward heal=4 temp=yes\nfight start --side a=A,B --side b=X --order A,B,X")
    assert game("fight act A ward party")["fighters"]["B"]["temp_hp"] == 4


def test_a_rest_heals_the_party_and_begins_a_day(table):
    game = table.game
    game("damage A 99\ndamage X 2\nheal B 3 --temp")
    game("condition B add dazed rounds=9\ncondition B add cursed\nrest")
    assert table.lost("A", "X") == [0, 2]
    assert (game("sheet A")["down"], game("sheet B")["temp_hp"]) == (False, 0)
    assert (table.conditions("B"), game("status")["day"]) == (["cursed"], 2)
    table.start()
    game.refuses("rest", "character.rest-in-fight")


@pytest.mark.parametrize(("value", "hp"), [("3", 5), ("1/2", 11), ("25%", 6), ("tous", 18)])
def test_the_house_says_how_much_a_rest_heals(game, value, hp):
    game(f"option rest.heal {value}\ndamage A,B 16\nrest A")
    assert (game("sheet A")["hp"], game("sheet B")["hp"]) == (hp, 0)


def test_initiative_may_be_rolled_each_round(game):
    game("option initiative.each-round on\nfight start --side a=A --side b=B --dice 15,3")
    assert game("fight next")["rolls"] == []
    answer = game("fight next --dice 2,18")
    assert (answer["round"], answer["order"], answer["may_act"]) == (2, ["B", "A"], ["B"])
