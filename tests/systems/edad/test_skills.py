import pytest


def test_a_score_is_ranks_attribute_own_bonus_and_excess_load(game):
    game("character add A dex=13 stealth=4 bonus.discrétion=2 pack=9 fatigue=2")
    assert "10 + 9 stealth − 1 excess load = 18" in game.text("test A stealth --dice 10")


def test_half_a_neighbours_ranks_stand_in_unrounded(game):
    game("character add A dex=12 wis=18 perception=5 stealth=1")
    assert game("test A stealth --using perception --dice 10")["total"] == 14.5
    game.refuses("test A stealth --using stealth", "edad.own-neighbour")


def test_the_one_who_acts_must_be_strictly_higher(game):
    game("character add A bluff=2\ncharacter add B psychology=1")
    assert not game("test A bluff --vs B:psychology --dice 10,11")["success"]
    assert game("test A bluff --vs B:psychology --dice 12,11")["margin"] == 2


def test_taking_ten_rolls_no_die_and_a_bystander_to_a_fight_may(duel):
    game = duel().game
    taken = game("character add C will=3\ntest C will --take 10 --dc 12")
    assert (taken["rolls"][0]["faces"], taken["total"], taken["success"]) == ([], 13, True)


@pytest.mark.parametrize(("dice", "total"), [("1,9", 7), ("20,20", 55), ("1,1", 15), ("19", 34)])
def test_an_exploding_die_is_followed_by_one_more_at_most(game, dice, total):
    game("option edad.exploding on\ncharacter add A perception=15")
    assert game(f"test A perception --dice {dice}")["total"] == total


def test_an_attack_explodes_too_and_its_first_face_makes_the_critical(duel):
    game = duel().game
    game("option edad.exploding on\nfight act A attack B --dice 20,3")
    resolved = game("fight next --dice 7")
    assert (resolved["total"], resolved["fighters"]["B"]["hp"]) == (27, 194)


def test_a_reroll_replaces_both_dice_of_an_explosion(game):
    game("option edad.exploding on\ncharacter add A\ntest A will --dc 5 --dice 1,9")
    assert game("karma reroll A --dice 12")["rolls"][0]["faces"] == [12]
    assert game("audit")["ok"]
