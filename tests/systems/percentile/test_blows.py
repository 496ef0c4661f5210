import pytest


@pytest.mark.parametrize(
    ("action", "chance", "dealt"),
    [
        ("attack X", 50, 4),
        ("attack X ranged=yes bonus=-15", 35, 4),
        ("charge X distance=5", 60, 5),
        ("charge X distance=14", 60, 6),
        ("charge X distance=15", 60, 7),
    ],
)
def test_an_attack_hits_at_its_chance_or_under_it(play, action, chance, dealt):
    assert play(A=f"{action} --dice {chance + 1},4")["hp"]["X"] == 30
    play(A="walk")
    assert play(A=f"{action} --dice {chance},4")["hp"]["X"] == 30 - dealt


def test_an_all_out_attack_strikes_twice_at_ten_less_each_with_its_own_dice(play):
    assert play(A="all-out X --dice 41,6,40,2")["hp"]["X"] == 28


def test_an_all_out_attack_opens_the_guard_until_the_next_turn_is_resolved(play):
    first = play(X="attack B --dice 46", B="all-out X --dice 99,1,99,1", Y="attack B --dice 51")
    assert [hit for who, _, hit in first["rolled"] if who != "B"] == [False, True]
    second = play(X="attack B --dice 55", Y="attack B --dice 42")
    assert second["rolled"] == [("X", "hit", True), ("Y", "hit", False)]


def test_a_defence_meets_the_first_attack_that_would_hit_whoever_declared_first(play):
    answer = play(X="attack C --dice 46", Y="attack C --dice 41,6", C="parry --dice 20")
    assert answer["rolled"][-1] == ("C", "parry", True)
    assert answer["hp"]["C"] == 14


def test_a_defence_serves_once_and_for_its_round_only(play):
    answer = play(A="parry --dice 1", X="attack A --dice 1,9", Y="attack A --dice 1,2")
    assert answer["hp"]["A"] == 18
    play(A="dodge --dice 1")
    assert play(X="attack A --dice 1,3")["hp"]["A"] == 15


def test_a_defence_that_names_an_attacker_waits_for_them(play):
    answer = play(A="dodge Y bonus=5 --dice 35", X="attack A --dice 1,3", Y="attack A --dice 1,6")
    assert answer["hp"]["A"] == 17


def test_a_parry_comes_before_a_dodge_and_never_both_on_one_attack(play):
    answer = play(A="dodge --dice 30;parry --dice 41", X="all-out A --dice 1,3,1,9")
    assert [roll for roll in answer["rolled"] if roll[0] == "A"] == [
        ("A", "parry", False),
        ("A", "dodge", True),
    ]
    assert answer["hp"]["A"] == 17


def test_only_a_parry_with_a_shield_stops_a_projectile(play):
    guard = "parry --dice 1;dodge --dice 1"
    shot = "attack {} ranged=yes --dice 1,5".format
    answer = play(A=guard, B=guard, X=shot("A"), Y=shot("B"))
    assert (answer["hp"]["A"], answer["hp"]["B"]) == (15, 26)


def test_defending_gives_one_parry_against_each_attacker(play):
    answer = play(A="defend --dice 40,40", X="all-out A --dice 1,9,1,3", Y="attack A --dice 1,6")
    assert [roll[1:] for roll in answer["rolled"] if roll[0] == "A"] == [
        ("parry", True),
        ("parry-2", True),
    ]
    assert answer["hp"]["A"] == 17


@pytest.mark.parametrize(
    ("rounds", "hits"),
    [
        (["concentrate;{}"], True),
        (["concentrate", "{}"], True),
        (["concentrate", "", "", "{}"], True),
        (["concentrate;walk", "{}"], False),
        (["concentrate;dodge", "{}"], False),
        (["concentrate;attack X --dice 99", "{}"], False),
    ],
)
@pytest.mark.parametrize("action", ["attack X --dice 60", "cast X cost=1 chance=50 --dice 60"])
def test_concentrating_helps_the_very_next_action_however_much_later(play, rounds, hits, action):
    answers = [play(A=declared.format(action)) for declared in rounds]
    assert answers[-1]["rolled"][-1][2] is hits


@pytest.mark.parametrize("spell", ["B heal=3", "X heal=3", "B damage=3", ""])
def test_concentrating_is_lost_on_a_spell_that_attacks_no_foe(play, spell):
    assert play(A=f"concentrate;cast {spell} cost=1 chance=50 --dice 60")["rolled"][0][2] is False
    assert play(A="attack X --dice 60")["rolled"] == [("A", "hit", False)]


def test_a_reroll_carries_through_the_rest_of_the_round(fight, play):
    answer = play(A="attack Y damage=12 --dice 99", Y="attack A --dice 1,5")
    assert (answer["hp"]["A"], answer["hp"]["Y"]) == (15, 12)
    fighters = fight("karma reroll A --dice 2")["fighters"]
    assert (fighters["A"]["hp"], fighters["Y"]["down"]) == (20, True)
    assert fight("undo\nfight show")["fighters"] == answer["fighters"]
    fight("fight act A dodge")
    fight.refuses("karma reroll A", "entry.too-late")


def test_a_face_typed_with_a_declaration_can_be_corrected_after_the_round(fight, play):
    entry = fight("fight act A attack X --dice 51,6")["entry"]
    play()
    assert fight(f"correct {entry} --dice 15,6 --reason misread")["fighters"]["X"]["hp"] == 24
