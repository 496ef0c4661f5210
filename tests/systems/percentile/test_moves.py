import pytest

MISS = "--dice 99"


def test_running_gives_a_free_attack_to_each_foe_who_is_engaged(play):
    play(A=f"attack X {MISS}", Y=f"attack A {MISS}")
    answer = play(A="run;dodge --dice 30", dice="45,41,6")
    assert answer["rolled"] == [("X", "hit", True), ("A", "dodge", True), ("Y", "hit", True)]
    assert answer["hp"]["A"] == 14
    assert play(A="run")["rolls"] == []


def test_a_free_attack_comes_on_top_of_the_foe_s_own(play):
    answer = play(X=f"attack B {MISS}", B="run", dice="45,7")
    assert answer["hp"]["B"] == 19


def test_a_shot_engages_nobody_and_a_move_by_either_ends_an_engagement(play):
    play(A=f"attack X ranged=yes {MISS}", B=f"attack Y {MISS}", Y="walk")
    assert play(A="run", B="run")["rolls"] == []


def test_a_runner_who_is_struck_down_draws_no_more_attacks(fight, play):
    play(X=f"attack C {MISS}", Y=f"attack C {MISS}")
    fight("damage C 13")
    assert play(C="run", dice="1,1")["rolled"] == [("X", "hit", True)]


def test_disengaging_draws_no_attack_and_spoils_a_melee_attack_declared_after_it(play):
    play(A=f"attack X {MISS}")
    answer = play(A="disengage", X="attack A --dice 1,5", Y="attack A ranged=yes --dice 1,2")
    assert answer["rolled"] == [("Y", "hit", True)]


@pytest.mark.parametrize(
    ("flights", "pursuit", "left"),
    [
        (["disengage"], [], 15),
        (["disengage distance=15"], ["walk distance=0"], 15),
        (["disengage distance=15"], ["walk"], 5),
        (["disengage distance=15"], ["disengage"], 15),
        (["run distance=35"], ["walk;walk", "charge B distance=12 --dice 99"], 3),
        (["run", "run distance=20"], ["run"], 20),
        (["run", "walk X distance=8", "walk"], [], 27),
    ],
)
def test_a_lead_stands_until_the_foe_has_covered_as_many_metres(
    fight, play, flights, pursuit, left
):
    for move in flights:
        play(A=move)
    for move in pursuit:
        play(X=move)
    fight("fight next")
    fight.refuses("fight act X attack A", "percentile.out-of-reach", name="X", metres=left)
    assert f"{left} m from X" in fight.text("fight show")


def test_a_foe_who_has_caught_up_strikes_in_that_round_and_after(fight, play):
    play(A="disengage distance=10")
    assert "fight act X attack B" in fight("fight next")["choices"]
    assert play(X="walk;attack A --dice 1,2", Y="charge A --dice 1,2")["hp"]["A"] == 14
    assert play(X="attack A --dice 1,2", Y="attack A --dice 1,2")["hp"]["A"] == 10


def test_a_charge_must_cover_the_lead(fight, play):
    play(X="disengage distance=12", Y="run")
    fight.refuses("fight act A charge X distance=11", "percentile.out-of-reach", metres=12)
    fight.refuses("fight act A charge Y", "percentile.out-of-reach", metres=35)
    assert play(A="charge X distance=12 --dice 1,1")["hp"]["X"] == 27


def test_a_charge_at_one_who_runs_first_is_warned_of_and_only_covers_ground(fight, play):
    fight("fight act A run\nfight next")
    [warning] = fight("fight act X charge A distance=15 --dice 1,5")["warnings"]
    assert "fall short" in warning
    assert play()["rolls"] == []
    fight("fight next")
    fight.refuses("fight act X attack A", "percentile.out-of-reach", metres=20)


def test_one_who_runs_toward_a_foe_takes_no_lead_over_them(play):
    play(A="run X")
    assert play(X="attack A --dice 1,2")["hp"]["A"] == 18


def test_nobody_charges_a_foe_in_contact_unless_the_foe_moves_off_first(fight, play):
    play(A=f"attack X {MISS}")
    play(A="walk distance=0")
    fight.refuses("fight act A charge X distance=15", "percentile.no-run-up", target="X")
    assert "fight act A charge Y distance=15" in fight("fight show")["choices"]
    assert play(A="disengage", X="charge A distance=15 --dice 1,2")["hp"]["A"] == 15


def test_one_who_comes_back_to_strike_is_within_reach_again(play):
    play(A="disengage")
    assert play(A=f"attack X {MISS}", X="attack A --dice 1,2")["hp"]["A"] == 18


def test_a_ruling_on_reach_still_holds_when_the_round_is_resolved(play):
    play(A="disengage")
    assert play(X='attack A --dice 1,2 --force "a long pike"')["hp"]["A"] == 18


def test_only_shots_are_offered_when_every_foe_is_out_of_reach(fight, play):
    play(X="disengage", Y="disengage")
    assert "fight act A attack X ranged=yes" in fight("fight show")["choices"]
