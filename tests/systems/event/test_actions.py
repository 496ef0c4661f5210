def left(answer, who="A"):
    return answer["fighters"][who]["main"], answer["fighters"][who]["secondary"]


def test_a_turn_has_one_main_and_one_secondary_action_in_either_order(fight):
    assert left(fight("fight act A utility stat=agility slot=secondary")) == (1, 0)
    assert "secondary action" in fight.refused("fight act A attack X slot=secondary")
    assert left(fight("fight act A attack X")) == (0, 0)
    assert "both actions" in fight.refused("fight act A utility stat=agility")
    assert left(fight("fight next\n" * 4)) == (1, 1)


def test_an_attack_is_main_unless_its_weapon_says_otherwise(fight):
    fight("fight next\nfight act B attack X")
    assert "main action" in fight.refused("fight act B attack X")
    assert left(fight("fight act B attack X with=knife"), "B") == (0, 0)


def test_a_utility_action_is_a_roll_against_the_threshold_of_the_gm(fight):
    assert "needs an attribute" in fight.refused("fight act A utility dc=20")
    assert fight("fight act A utility stat=strength dc=20 text=door --dice 21")["success"]


def test_nobody_acts_or_moves_out_of_turn(fight):
    assert "not B's turn" in fight.refused("fight act B attack X")
    assert "can only be" in fight.refused("fight react B attack X")
    assert "can only be" in fight.refused("fight react B move distance=1")


def test_a_move_takes_the_smallest_action_that_serves(fight):
    assert "30 m at most" in fight.refused("fight act A move distance=31")
    assert "15 m at most" in fight.refused("fight act A move distance=16 slot=secondary")
    assert left(fight("fight act A move distance=15")) == (1, 0)
    assert left(fight("fight act A move distance=2")) == (0, 0)
    assert left(fight("fight next\nfight act B move distance=16"), "B") == (0, 1)
    assert "main action" in fight.refused("fight act B move distance=16")


def test_a_melee_attack_engages_both_even_if_it_misses_and_a_shot_does_not(fight):
    fight("fight act A attack X --dice 1")
    assert "engaged with X" in fight.refused("fight act A move")
    fight("fight next\nfight act B attack Y --dice 1\nfight act B move\nfight next\nfight next")
    assert "engaged with A" in fight.refused("fight act X move")
    assert "engaged with nobody" in fight.refused("fight act Y disengage")


def test_a_foe_who_falls_or_leaves_engages_nobody(fight):
    fight("fight act A attack Y --dice 1\ndamage Y 30\nheal Y 30")
    assert left(fight("fight act A move")) == (0, 0)
    fight("fight next\n" * 4 + "fight act A attack X --dice 1\nfight leave X")
    assert left(fight("fight act A move")) == (0, 0)


def test_disengaging_rolls_agility_and_suppleness_against_the_best_melee_defence(fight, span):
    fight("fight act A attack Y --dice 1\n" + "fight next\n" * 3 + "fight act X attack A --dice 1")
    fight("fight next")
    assert "20 m at most" in fight.refused("fight act A disengage distance=21")
    assert span("fight act A disengage distance=10 --dice 35") == (1, 70)
    assert "engaged with Y, X" in fight.refused("fight act A move")
    assert left(fight("fight act A disengage distance=20 --dice 36")) == (0, 0)
    assert "engaged" not in fight.text("fight show")


def test_the_gm_may_set_the_threshold_for_disengaging(fight):
    fight("fight act A attack X --dice 1")
    assert "main action" in fight.refused("fight act A disengage distance=11")
    assert fight("fight act A disengage dc=3 --dice 4")["success"]


def test_the_choices_follow_what_is_left(fight):
    choices = fight("fight act A attack X --dice 1")["choices"]
    assert [line for line in choices if " act " in line] == [
        "fight act A utility stat=perception slot=secondary",
        "fight act A disengage distance=10",
    ]
    assert "fight react X intercept Y" in choices
