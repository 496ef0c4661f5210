import pytest

from random_play import cast

PLAY, PASS = "fight act {} strike", "fight pass {}"
# The six passes of the rule book, as the moves of Alice, who drew, and of Bob, in turn.
PASSES = {
    "both pass": lambda n: [PASS, PASS],
    "Bob plays while Alice passes": lambda n: [PASS, PLAY] * n + [PASS, PASS],
    "Alice plays once": lambda n: [PLAY, PASS, PASS],
    "Alice plays while Bob passes": lambda n: [PLAY, PASS] * n + [PASS],
    "each plays once": lambda n: [PLAY, PLAY, PASS, PASS],
    "both keep playing": lambda n: [PLAY, PLAY] * n + [PASS, PASS],
}


@pytest.fixture
def game(new_game):
    return cast(new_game, "deck")


@pytest.mark.parametrize("n", [1, 2, 5])
@pytest.mark.parametrize("name", PASSES)
def test_a_pass_ends_at_two_passes_in_a_row_and_no_sooner(new_game, name, n):
    game = new_game("deck")
    game(f"character add Alice actions={n}\ncharacter add Bob actions={n}")
    game("fight start --side a=Alice --side b=Bob")
    for drawer, other in [("Bob", "Alice")] * n + [("Alice", "Bob")] * (n - 1):
        game(f"fight next card={drawer}\nfight pass {drawer}\nfight pass {other}")
    frame = game("fight next card=Alice")
    moves = PASSES[name](n)
    for number, move in enumerate(moves):
        mover, other = ("Bob", "Alice") if number % 2 else ("Alice", "Bob")
        assert frame["may_act"] == [mover]
        cause = "deck.not-an-opponent" if number else "deck.not-the-holder"
        game.refuses(move.format(other), cause, name=other, names=mover)
        game.refuses("fight next", "deck.pass-open")
        frame = game(move.format(mover))
    assert (frame["may_act"], frame["stack"], frame["round"]) == ([], [], 1)
    held = [frame["fighters"][who]["cards"] for who in ("Alice", "Bob")]
    assert held == [n - moves[0::2].count(PLAY), n - moves[1::2].count(PLAY)]


def test_nobody_plays_between_passes_and_the_owner_of_the_card_moves_first(game):
    game("fight start --side us=A,B --side them=X")
    game.refuses("fight pass A", "deck.draw-first")
    game("fight next card=A")
    game.refuses("fight pass B", "deck.not-the-holder", names="A")


def test_anyone_of_an_opposing_side_answers(game):
    game("fight start --side us=A,B --side them=X,Y\nfight next card=A")
    assert game("fight act A strike X")["may_act"] == ["X", "Y"]
    game.refuses("fight pass B", "deck.not-an-opponent", name="B")
    assert game("fight pass Y")["may_act"] == ["A", "B"]
    assert game("fight pass B")["may_act"] == []


def test_with_three_sides_the_one_attacked_is_suggested_and_any_other_may_answer(game):
    game("fight start --side us=A --side them=X --side wolves=Y\nfight next card=A")
    frame = game("fight act A strike Y")
    assert (frame["may_act"], frame["suggested"]) == (["X", "Y"], "wolves")
    assert frame["choices"][0] == "fight pass Y"
    frame = game("fight pass X")
    assert (frame["may_act"], frame["suggested"]) == (["A", "Y"], None)


def test_a_pass_ends_when_nobody_is_left_to_take_the_initiative(game):
    game("fight start --side us=A,B --side them=X\nfight next card=B")
    assert game("fight leave B")["may_act"] == []
    game("fight next card=A\nfight pass A")
    assert game("damage X 99")["may_act"] == []
    assert game("heal X 999\nfight show")["may_act"] == []


def test_a_newcomer_may_answer_in_the_pass_in_progress(game):
    game("fight start --side us=A --side them=X\nfight next card=A\nfight pass A")
    assert game("fight join Y --side them")["may_act"] == ["X", "Y"]


def test_an_ability_costs_at_least_one_card_and_at_most_those_held(game):
    game("fight start --side us=A --side them=X\nfight next card=A")
    game.refuses("fight act A smash X cost=2", "deck.too-few-cards", cost=2, name="A", held=1)
    game.refuses("fight act A smash X cost=0", "input.too-small", what="cost")
    assert game("fight act A smash X cost=2 --force inspired")["fighters"]["A"]["cards"] == 0


def test_lucidity_and_the_dice_pool_are_spent_for_the_whole_fight(game):
    game("fight start --side us=A --side them=Z --surprised them\nfight next card=A")
    game.refuses("fight act A hex Z lucidity=5", "deck.too-dear", name="A", held=4)
    game.refuses("fight act A hex Z pool=4", "deck.too-dear", name="A", held=3)
    game("fight act A hex Z lucidité=3 réserve=2\nfight pass Z\nfight pass A")
    frame = game("fight next\nfight pass A\nfight pass Z\nfight next")
    fighter = frame["fighters"]["A"]
    assert (frame["round"], fighter["lucidity"], fighter["pool"]) == (2, 1, 1)
