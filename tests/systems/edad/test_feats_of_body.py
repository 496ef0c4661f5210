"""Each feat that bears on the body, on defence or on a skill, played without it and with it."""

import pytest

from edad.ledger.messages import Message

SHIELD = "--item buckler --feat shield-training"


def test_initiative_adds_five_each_time_it_is_taken(game):
    game("character add A\ncharacter add B --feat initiative")
    game("character add C --feat initiative --feat initiative")
    started = game("fight start --side a=A --side b=B,C --dice 10,10,10")
    assert [roll["total"] for roll in started["rolls"]] == [10, 15, 20]
    assert started["order"] == ["C", "B", "A"]


def test_cold_blood_takes_ten_in_a_fight(pair):
    plain, calm = pair("cold-blood")
    plain.game.refuses("test A will --take 10", "edad.under-stress")
    assert calm.game("test A will --take 20")["total"] == 20


def test_cold_blood_is_never_surprised(duel):
    plain, calm = (duel("", feat, "--surprised b") for feat in ("", "--feat cold-blood"))
    plain.game("fight act A attack B")
    plain.game.refuses("fight react B dodge", "edad.surprised")
    assert calm.damage("--dice 12,3", "dodge --dice 15") == 0


def test_uncanny_dodge_is_free_once_a_turn(duel):
    plain, nimble = duel(), duel("", "--feat uncanny-dodge")
    orders = [d.turn("attack B --dice 12,3", "dodge --dice 15")["order"] for d in (plain, nimble)]
    assert orders == [["A", "B"], ["B", "A"]]
    nimble.game("fight act A attack B --dice 12,3\nfight react B dodge --dice 2")
    stack = nimble.game("fight react B dodge --dice 15")["stack"]
    assert [action["keys"]["cost"] for action in stack[1:]] == ["free", "simple"]
    assert nimble.game("fight next")["fighters"]["B"]["hp"] == 200


def test_uncanny_dodge_works_surprised_and_flanked(duel):
    plain = duel()
    plain.game("fight act A attack B flank=yes")
    plain.game.refuses("fight react B dodge", "edad.flanked")
    nimble = duel("", "--feat uncanny-dodge", "--surprised b")
    assert nimble.damage("flank=yes --dice 12,3", "dodge --dice 15") == 0


def test_die_hard_stays_up_and_pays_for_each_effort_until_minus_constitution(pair):
    plain, hard = pair("die-hard")
    assert [d.game("damage A 18")["rolls"] for d in (plain, hard)] == [[], []]
    assert [d.game("sheet A")["down"] for d in (plain, hard)] == [True, False]
    hard.game("fight pass A\nfight next\nfight pass B\nfight next")
    assert hard.turn("attack B")["fighters"]["A"]["hp"] == -9
    last = hard.turn("attack B --dice 15,2")
    assert (last["fighters"]["A"]["down"], last["order"]) == (True, ["B"])


def test_where_die_hard_falls_is_an_option(game):
    game("option edad.die-hard 3\ncharacter add A --feat die-hard\ndamage A 12")
    assert not game("sheet A")["down"]
    assert game("damage A 1\nsheet A")["down"]


def test_moving_where_die_hard_falls_fells_and_raises_at_once(duel):
    game = duel("--feat die-hard").game
    game("damage A 13\noption edad.die-hard 3")
    assert (game("sheet A")["down"], game("fight show")["may_act"]) == (True, ["B"])
    game("option edad.die-hard con")
    assert (game("sheet A")["down"], game("fight show")["order"]) == (False, ["B", "A"])
    assert game("undo\nsheet A")["down"]


def test_toughness_gives_three_hit_points_a_rank(game):
    game("character add A\ncharacter add B --feat toughness --feat toughness\ndamage party 12")
    assert [(s["hp"], s["down"]) for s in map(game, ("sheet A", "sheet B"))] == [
        (-2, True),
        (4, False),
    ]


@pytest.mark.parametrize(
    ("feats", "total"),
    [("", 0), ("--feat armour-training", 4), ("--feat armour-training --feat armour-mastery", 8)],
)
def test_armour_training_and_mastery_each_take_a_fifth_off_the_load(game, feats, total):
    game(f"character add A --item harness {feats}")
    assert game("test A will --dice 10")["total"] == total


def test_shield_training_lets_the_off_hand_hold_a_buckler(pair):
    plain, trained = pair("shield-training", "--item dagger")
    plain.game.refuses("equip A buckler", "edad.holding.main", item=Message("edad.item.dagger"))
    trained.game("equip A buckler")
    assert trained.item("A", "buckler")["place"] == "off"


def test_shield_mastery_parries_free_even_surprised(duel):
    plain = duel("", SHIELD, "--surprised b")
    plain.game("fight act A attack B")
    plain.game.refuses("fight react B parry", "edad.surprised")
    master = duel("", f"{SHIELD} --feat shield-mastery", "--surprised b")
    parried = master.turn("attack B --dice 12,3", "parry --dice 10")
    assert (parried["order"], parried["fighters"]["B"]["hp"]) == (["B", "A"], 200)
    assert [d.item("B", "buckler")["load"] for d in (plain, master)] == [1, 0]


def test_ambidexterity_lets_the_off_hand_hold_a_second_dagger(pair):
    plain, deft = pair("ambidexterity", "--item dagger")
    plain.game.refuses("equip A dagger", "edad.hands-full")
    deft.game("equip A dagger +1")
    assert deft.damage("with=dagger-2 --dice 15,3") == 4


def test_gambler_sees_the_karma_won_by_luck(game):
    game("character add A --player Anne\ncharacter add B --player Boris --feat gambler")
    game("karma gamble A 1d6 --dice 4\nkarma gamble B 1d6 --dice 4")
    assert [game(line)["karma"] for line in ("sheet A --as Anne", "sheet B --as Boris")] == [60, 64]


def test_trap_mastery_adds_four_to_find_and_disarm_traps(game):
    game("character add A\ncharacter add B --feat trap-mastery")
    for skill in ("perception", "lockpicking"):
        assert [game(f"test {who} {skill} trap=yes --dice 10")["total"] for who in "AB"] == [10, 14]
    assert game("test B perception --dice 10")["total"] == 10
    game.refuses("test B bluff trap=yes", "edad.not-a-trap-skill")


def test_berserk_buys_blows_out_of_turn_and_then_owes_a_simple_action(duel):
    plain, game = duel().game, duel("", "--feat berserk").game
    plain.refuses("fight react B rage", "edad.no-berserk")
    game("fight pass A")
    game.refuses("fight react B attack A", "edad.cannot-pay")
    assert game("fight react B rage")["fighters"]["B"]["reactivity"] == 4
    game.refuses("fight react B cast", "edad.raging")
    game("fight react B attack A --dice 2\nfight next\nfight pass A")
    game("fight react B attack A --dice 2\nfight next\nfight pass A")
    game.refuses("fight react B move", "edad.winded")
    game("fight react B recover\nfight next\nfight pass A\nfight react B move")
    game.refuses("fight react B rage", "edad.no-rage-left")
    game("fight end\nfight start --side a=A --side b=B --order A,B\nfight react B rage")


def test_a_berserker_does_not_shoot_and_has_a_rage_for_each_rank(duel):
    game = duel("--item shortbow --feat berserk --feat berserk").game
    game("fight act A rage")
    game.refuses("fight act A attack B", "edad.raging")
    game("fight pass A\nfight next\nfight pass B")
    for _ in range(2):
        game("fight react A attack B with=bare-hands\nfight next\nfight pass B")
    game("fight react A recover\nfight next")
    assert "flies into a rage" in game.text("fight react A rage")
