def declaring(game, count):
    frames = [game("fight show"), *(game("fight next") for _ in range(count - 1))]
    return "".join(who for frame in frames for who in frame["may_act"])


def test_initiative_is_dexterity_and_a_d6_and_the_modifier_rolled_once(game):
    answer = game("fight start --side us=A,B --side them=X bonus=us:-1,B:8 --dice 1,2,2")
    assert [roll["total"] for roll in answer["rolls"]] == [14, 19, 14]
    assert declaring(game, 6) == "BAXBAX"
    assert game("fight next")["rolls"] == []


def test_a_modifier_must_say_whose_it_is(game):
    start = "fight start --side us=A --side them=X"
    game.refuses(f"{start} bonus=2", "percentile.whose-modifier")
    game.refuses(f"{start} bonus=Z:2", "fight.not-in")
    game.refuses(f"{start} bonus=A:2 --order A,X", "percentile.bonus-and-order")
    assert "bonus=" in game(f"{start} --surprised them")["warnings"][0]


def test_waiting_lasts_for_one_round(fight):
    fight("fight wait A --after B")
    assert declaring(fight, 10) == "XBAYCAXBYC"


def test_one_who_waits_is_resolved_later_too(fight, play):
    fight("damage A 19\nfight wait A --after X")
    assert play(X="attack A --dice 1,1", A="attack X --dice 1,1")["hp"]["X"] == 30


def test_one_may_only_wait_before_declaring_and_for_someone_later(fight):
    fight("fight act A shout")
    fight.refuses("fight wait A --after X", "percentile.too-late-to-wait")
    fight.refuses("fight wait B --after X", "fight.wait-for-later")


def test_a_newcomer_is_ranked_by_initiative_even_while_someone_waits(game):
    game("fight start --side us=A,B --side them=X --dice 6,1,1\nfight wait A --after X")
    game("fight join Y --side them bonus=-4 --dice 1")
    assert declaring(game, 8) == "XAYBAXYB"


def test_all_declare_in_order_and_nothing_happens_before_the_last_has(fight):
    fight.refuses("fight act X attack A", "percentile.not-declaring", active="A")
    fight.refuses("fight react X parry", "percentile.no-reactions")
    fight("fight act A attack X --dice 50,6")
    assert fight("fight next\n" * 4)["fighters"]["X"]["hp"] == 30
    answer = fight("fight pass C")
    assert (answer["round"], answer["fighters"]["X"]["hp"], answer["stack"]) == (2, 24, [])


def test_one_who_is_down_by_then_does_nothing_and_is_not_struck(play):
    answer = play(A="attack Y damage=12 --dice 1", B="attack Y --dice 1", Y="attack A --dice 1")
    assert answer["rolled"] == [("A", "hit", True)]
    assert answer["hp"]["Y"] == 0


def test_the_round_waits_for_the_gm_when_the_last_to_declare_falls(fight):
    fight("fight act A attack X --dice 1,6\n" + "fight next\n" * 4)
    frame = fight("damage C 14")
    assert (frame["round"], frame["may_act"], frame["choices"]) == (1, [], ["fight next"])
    fight.refuses("fight act A dodge", "percentile.all-declared")
    assert fight("heal C 5\nfight show")["may_act"] == []
    assert fight("fight next")["fighters"]["X"]["hp"] == 24


def test_leaving_drops_what_was_declared_and_coming_back_gives_no_new_turn(fight):
    assert fight("fight act A attack X\nfight leave A")["stack"] == []
    fight("fight join A --side us")
    assert declaring(fight, 5) == "XBYCA"


def test_declarations_are_cleared_even_when_everyone_is_down(fight):
    fight("fight act A attack X\ndamage A,B,C,X,Y 99")
    assert fight("fight next")["stack"] == []
    fight.refuses("fight next", "fight.nobody-up")
