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


def test_one_who_disengaged_is_out_of_reach_until_the_foe_moves_or_charges(fight, play):
    play(A="disengage")
    fight("fight next")
    fight.refuses("fight act X attack A", "percentile.out-of-reach", name="X")
    assert "fight act X attack B" in fight("fight show")["choices"]
    assert play(X="walk;attack A --dice 1,2", Y="charge A --dice 1,2")["hp"]["A"] == 15
    assert play(X="attack A --dice 1,2", Y="attack A --dice 1,2")["hp"]["A"] == 11


def test_one_who_comes_back_to_strike_is_within_reach_again(play):
    play(A="disengage")
    assert play(A=f"attack X {MISS}", X="attack A --dice 1,2")["hp"]["A"] == 18


def test_a_ruling_on_reach_still_holds_when_the_round_is_resolved(play):
    play(A="disengage")
    assert play(X='attack A --dice 1,2 --force "a long pike"')["hp"]["A"] == 18


def test_only_shots_are_offered_when_every_foe_is_out_of_reach(fight, play):
    play(X="disengage", Y="disengage")
    assert "fight act A attack X ranged=yes" in fight("fight show")["choices"]
