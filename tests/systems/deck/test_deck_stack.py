import pytest

from random_play import cast


@pytest.fixture
def game(new_game):
    """X and Y have kept a card each, and A has just drawn one."""
    game = cast(new_game, "deck")
    game("fight start --side us=A,B --side them=X,Y")
    for who in "XY":
        game(f"fight next card={who}\nfight pass {who}\nfight pass A")
    game("fight next card=A")
    return game


def hp(frame):
    return [frame["fighters"][who]["hp"] for who in ("A", "X")]


def test_a_play_waits_on_the_stack_until_the_next_play_or_pass(game):
    assert hp(game("fight act A strike X damage=2")) == [18, 15]
    assert hp(game("fight act X strike A damage=3")) == [18, 13]
    assert hp(game("fight pass B")) == [15, 13]


def test_reactions_resolve_last_first_and_one_who_is_felled_loses_their_play(game):
    game("fight act A strike X damage=5\nfight react X riposte A damage=99")
    frame = game("fight react B shove X damage=1")
    assert [action["actor"] for action in frame["stack"]] == ["A", "X", "B"]
    frame = game("fight pass Y")
    assert hp(frame) == [-81, 14]
    assert frame["text"].index("shove") < frame["text"].index("riposte")
    assert "A's action (strike) is lost" in frame["text"]


def test_a_reaction_costs_reaction_cards_and_moves_no_initiative(game):
    game("fight pass A")
    frame = game("fight react B volley X cost=2")
    assert (frame["may_act"], frame["fighters"]["B"]["reactions"]) == (["X", "Y"], 0)
    game.refuses("fight react B volley X", "deck.too-few-reactions", cost=1, name="B", held=0)
    assert game("fight pass X")["may_act"] == []


def test_a_reaction_between_passes_resolves_at_the_draw(game):
    game("fight pass A\nfight pass X\nfight react B trap X damage=99")
    frame = game("fight next card=X")
    assert (frame["fighters"]["X"]["down"], frame["may_act"]) == (True, [])
    assert "set aside" in frame["text"]


def test_typed_faces_stay_with_the_play_that_they_were_typed_for(game):
    game("fight act A strike X damage=1d6-6")
    game("fight act X strike A roll=1d20 vs=10 damage=1d6 --dice 20,4")
    assert hp(game("fight pass A")) == [14, 15]


def test_faces_typed_with_a_pass_go_to_what_it_resolves(game):
    game("fight act A strike X roll=1d20 vs=10 damage=1d6")
    assert hp(game("fight pass X --dice 10,6")) == [18, 9]


def test_one_who_is_felled_by_the_stack_spends_nothing_and_an_ally_answers(game):
    game("fight act A strike X damage=99")
    frame = game("fight act X strike A damage=3")
    assert (frame["fighters"]["X"]["cards"], frame["stack"], frame["may_act"]) == (1, [], ["Y"])


def test_one_whose_target_is_felled_by_the_stack_keeps_the_initiative(game):
    game("fight act A taunt\nfight react Y snipe B damage=99")
    frame = game("fight act X strike B damage=3")
    assert (frame["fighters"]["X"]["cards"], frame["may_act"]) == (1, ["X", "Y"])
    game.refuses("fight act X strike B damage=3", "fight.target-down")


def test_a_reroll_carries_through_to_the_answer_that_resolved_the_roll(game):
    game("fight act A strike X roll=1d20 vs=10 damage=99 --dice 2")
    game("fight act X strike A damage=1d6 --dice 5")
    frame = game("karma reroll A --dice 15")
    assert (frame["fighters"]["X"]["down"], frame["stack"]) == (True, [])
    game("undo")
    assert hp(game("fight pass A")) == [13, 15]


def test_the_faces_of_a_play_can_be_corrected_while_it_waits(game):
    entry = game("fight act A strike X damage=1d6 --dice 2")["entry"]
    game(f"correct {entry} --dice 5 --reason misread")
    assert hp(game("fight pass X")) == [18, 10]
