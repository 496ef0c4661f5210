"""Initiative, the queue, the stack and reactivity."""

import pytest


@pytest.fixture
def six(game):
    """P1 to P4 are the front half. Each has 20 reactivity, and gains 1.1 at a time."""
    game("character add P --count 6 int=11 reactivity=20")
    game("fight start --side a=P1,P3,P5 --side b=P2,P4,P6 --order P")
    return game


def order(frame):
    return "".join(name[1:] for name in frame["order"])


def reactivity(frame):
    return [fighter["reactivity"] for _, fighter in sorted(frame["fighters"].items())]


def test_initiative_ties_go_to_the_higher_bonus_and_then_to_the_first_named(game):
    game("character add A\ncharacter add B\ncharacter add C dex=11 int=11")
    assert game("fight start --side a=A --side b=B,C --dice 12,12,10")["order"] == ["C", "A", "B"]


def test_the_surprised_add_their_feats_and_no_attribute(game):
    game("character add A\ncharacter add B dex=18 int=18 --feat initiative")
    started = game("fight start --side a=A --side b=B --surprised b --dice 10,10")
    assert started["rolls"][1]["total"] == 15


def test_initiative_by_reactivity_rolls_nothing_and_puts_the_lowest_first(game):
    game("option edad.initiative reactivity\ncharacter add A int=8 --feat initiative")
    game("character add B int=12\ncharacter add C int=15\ncharacter add D int=14")
    started = game("fight start --side a=A,B --side c=C --surprised c")
    assert (started["order"], started["rolls"]) == (["B", "A", "C"], [])
    assert reactivity(game("fight join D --side c")) == [13, 12, 0, 14]


def test_the_heads_simple_action_goes_back_by_half_and_feeds_those_behind(six):
    frame = six("fight act P1 move\nfight next")
    assert (order(frame), reactivity(frame)) == ("234156", [20, 20, 20, 20, 21.1, 21.1])


@pytest.mark.parametrize("line", ["fight pass P1", "fight act P1 cast"])
def test_the_heads_complex_action_goes_to_the_end(six, line):
    frame = six(f"{line}\nfight next")
    assert (order(frame), reactivity(frame)) == ("234561", [20] * 6)


@pytest.mark.parametrize(
    ("who", "cost", "left", "after"),
    [
        ("P2", "simple", 20, "345261"),
        ("P4", "complex", 14, "235614"),
        ("P5", "simple", 14, "234615"),
        ("P5", "complex", 8, "234615"),
    ],
)
def test_a_reaction_is_priced_and_moved_by_its_half(six, who, cost, left, after):
    declared = six(f"fight pass P1\nfight react {who} cast cost={cost}")
    assert declared["fighters"][who]["reactivity"] == left
    assert order(six("fight next")) == after


def test_the_head_declares_first_and_the_others_once_each_in_order(six):
    six.refuses("fight react P2 move", "edad.head-first")
    six.refuses("fight next", "edad.head-first")
    six.refuses("fight act P2 move", "edad.not-head", head="P1")
    six("fight pass P1\nfight react P3 move")
    six.refuses("fight react P2 move", "edad.out-of-order")
    six.refuses("fight react P3 move", "edad.already-declared")
    six.refuses("fight act P4 move", "edad.turn-declared")


def test_a_free_action_neither_counts_nor_closes_the_turn_to_those_ahead(six):
    six("character set P6 --feat uncanny-dodge\nfight act P1 attack P6\nfight react P6 dodge")
    assert len(six("fight react P2 move\nfight react P6 move")["stack"]) == 4


def test_the_last_declared_resolves_first_and_a_lost_action_stays_paid_for(six):
    six("fight pass P1\nfight react P5 attack P2 --dice 19,3\nfight react P6 cast P5 damage=10")
    frame = six("fight next")
    assert (frame["fighters"]["P2"]["hp"], frame["fighters"]["P5"]["reactivity"]) == (10, 8)
    assert order(frame) == "23416"


def test_the_fallen_leave_before_anyone_moves(six):
    assert order(six("fight act P1 cast P2 cost=simple damage=10\nfight next")) == "34156"


def test_one_who_is_healed_comes_back_at_the_end(six):
    assert order(six("damage P2 12\nfight show")) == "13456"
    assert order(six("fight act P1 cast P2 heal=2 cost=simple\nfight next")) == "34156"
    assert order(six("fight act P3 cast P2 heal=1 cost=simple\nfight next")) == "415362"


def test_a_newcomer_joins_at_the_end_and_changes_no_price_this_turn(six):
    six("character add P7 reactivity=20\nfight pass P1")
    assert order(six("fight join P7 --side b")) == "1234567"
    assert six("fight react P7 move")["fighters"]["P7"]["reactivity"] == 14


def test_one_who_leaves_gives_up_the_turn_and_comes_back_with_no_fresh_reactivity(six):
    assert six("fight leave P1")["may_act"] == ["P2"]
    back = six("fight join P1 --side a")
    assert (order(back), back["fighters"]["P1"]["reactivity"]) == ("234561", 20)


def test_an_attack_on_one_who_has_left_is_lost(six):
    six("fight act P1 attack P2\nfight leave P2")
    assert "is lost" in six.text("fight next")


@pytest.mark.parametrize("upset", ["fight leave P3", "damage P3 99", "damage P3 99\nheal P3 99"])
def test_what_befalls_one_who_reacted_neither_reopens_nor_closes_the_turn(six, upset):
    six(f"fight pass P1\nfight react P3 move\n{upset}")
    choices = six("fight show")["choices"]
    assert ("fight react P2 move" in choices, "fight react P4 move" in choices) == (False, True)
    six.refuses("fight react P2 move", "edad.out-of-order")
    assert six("fight react P4 move")["stack"][-1]["actor"] == "P4"


@pytest.mark.parametrize(("option", "left"), [("wide", 9), ("strict", 7), ("stricte", 7)])
def test_a_strict_front_half_leaves_a_duellist_to_pay_for_a_dodge(duel, option, left):
    game = duel(b="reactivity=9").game
    game(f"option edad.front-half {option}\nfight act A attack B")
    assert game("fight react B dodge")["fighters"]["B"]["reactivity"] == left


def test_the_front_half_of_a_turn_that_has_begun_does_not_change(duel):
    game = duel().game
    game("fight act A attack B\noption edad.front-half strict")
    assert "fight react B dodge" in game("fight show")["choices"]
    game("fight next\nfight act B attack A")
    game.refuses("fight react A dodge", "edad.cannot-pay", price=2)


@pytest.mark.parametrize("key", ["damage", "heal"])
def test_a_spell_that_cannot_be_rolled_is_refused_before_it_blocks_the_stack(six, key):
    six.refuses(f"fight act P1 cast P2 {key}=1d6/0", "dice.by-zero")
