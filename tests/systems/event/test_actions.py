import pytest

from edad.ledger.messages import Message


def left(answer, who="A"):
    return answer["fighters"][who]["main"], answer["fighters"][who]["secondary"]


def test_a_turn_has_one_main_and_one_secondary_action_in_either_order(fight):
    assert left(fight("fight act A utility stat=agility slot=secondary")) == (1, 0)
    fight.refuses(
        "fight act A utility stat=will slot=secondary",
        "event.slot-spent",
        slot=Message("event.value.secondary"),
    )
    assert left(fight("fight act A attack X")) == (0, 0)
    fight.refuses("fight act A utility stat=agility", "event.turn-spent")
    assert left(fight("fight next\n" * 4)) == (1, 1)


def test_only_a_ruling_makes_a_main_attack_secondary(fight):
    fight("fight act A attack X")
    for keys in ("", "with=sword", "kind=melee"):
        fight.refuses(f"fight act A attack X slot=secondary {keys}", "event.main-only")
    assert left(fight('fight act A attack X slot=secondary --force "a flurry"')) == (0, 0)
    assert left(fight("fight next\nfight act B attack X with=knife slot=main"), "B") == (0, 1)
    fight("fight next")
    fight.refuses("fight act C heal A slot=secondary", "event.main-only")


@pytest.mark.parametrize("slot", ["slot=secondary", "action=secondaire"])
def test_a_named_attack_is_secondary_only_if_it_was_saved_so(fight, slot):
    fight(f"action add A pommeau attack {slot}\naction add A taille attack")
    fight.refuses(f"fight act A taille X {slot}", "event.main-only")
    assert left(fight("fight act A pommeau X")) == (1, 0)


def test_an_attack_is_main_unless_its_weapon_says_otherwise(fight):
    fight("fight next\nfight act B attack X")
    fight.refuses("fight act B attack X", "event.slot-spent", slot=Message("event.value.main"))
    assert left(fight("fight act B attack X with=knife"), "B") == (0, 0)


def test_a_utility_action_is_a_roll_against_the_threshold_of_the_gm(fight):
    fight.refuses("fight act A utility dc=20", "event.needs-stat")
    assert fight("fight act A utility stat=strength dc=20 text=door --dice 21")["success"]


def test_nobody_acts_or_moves_out_of_turn(fight):
    fight.refuses("fight act B attack X", "fight.not-their-turn", name="B")
    fight.refuses("fight react B attack X", "event.only-defences")
    fight.refuses("fight react B move distance=1", "event.only-defences")


def test_a_move_takes_the_smallest_action_that_serves(fight):
    fight.refuses("fight act A move distance=31", "event.too-far", most=30)
    fight.refuses("fight act A move distance=16 slot=secondary", "event.too-far", most=15)
    assert left(fight("fight act A move distance=15")) == (1, 0)
    assert left(fight("fight act A move distance=2")) == (0, 0)
    assert left(fight("fight next\nfight act B move distance=16"), "B") == (0, 1)
    fight.refuses(
        "fight act B move distance=16", "event.slot-spent", slot=Message("event.value.main")
    )


def test_a_melee_attack_engages_both_even_if_it_misses_and_a_shot_does_not(fight):
    fight("fight act A attack X --dice 1")
    fight.refuses("fight act A move", "event.is-engaged", foes="X")
    fight("fight next\nfight act B attack Y --dice 1\nfight act B move\nfight next\nfight next")
    fight.refuses("fight act X move", "event.is-engaged", foes="A")
    fight.refuses("fight act Y disengage", "event.not-engaged")


def test_a_foe_who_falls_or_leaves_engages_nobody(fight):
    fight("fight act A attack Y --dice 1\ndamage Y 30\nheal Y 30")
    assert left(fight("fight act A move")) == (0, 0)
    fight("fight next\n" * 4 + "fight act A attack X --dice 1\nfight leave X")
    assert left(fight("fight act A move")) == (0, 0)


def test_disengaging_rolls_agility_and_suppleness_against_the_best_melee_defence(fight, span):
    fight("fight act A attack Y --dice 1\n" + "fight next\n" * 3 + "fight act X attack A --dice 1")
    fight("fight next")
    fight.refuses("fight act A disengage distance=21", "event.too-far", most=20)
    assert span("fight act A disengage distance=10 --dice 35") == (1, 70)
    fight.refuses("fight act A move", "event.is-engaged", foes="Y, X")
    assert left(fight("fight act A disengage distance=20 --dice 36")) == (0, 0)
    assert "engaged" not in fight.text("fight show")


def test_the_gm_may_set_the_threshold_for_disengaging(fight):
    fight("fight act A attack X --dice 1")
    fight.refuses(
        "fight act A disengage distance=11", "event.slot-spent", slot=Message("event.value.main")
    )
    assert fight("fight act A disengage dc=3 --dice 4")["success"]


def test_the_choices_follow_what_is_left(fight):
    choices = fight("fight act A attack X --dice 1")["choices"]
    assert [line for line in choices if " act " in line] == [
        "fight act A utility stat=perception slot=secondary",
        "fight act A disengage distance=10",
    ]
    assert "fight react X intercept Y" in choices
