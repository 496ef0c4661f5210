from collections import Counter

import pytest

from random_play import cast


@pytest.fixture
def game(new_game):
    """Action cards: A 2, B 1, X 2. Reaction cards: A 1, B 2, X 1."""
    game = cast(new_game, "deck")
    game("fight start --side us=A,B --side them=X")
    return game


def draw(game, more=""):
    """Draws a card that nobody plays, and gives its owner; None if the deck was empty."""
    frame = game(f"fight next {more}")
    owner = next(iter(frame["may_act"]), None)
    while frame["may_act"]:
        frame = game(f"fight pass {frame['may_act'][0]}")
    return owner


def rest_of_round(game):
    return Counter(iter(lambda: draw(game), None))


def test_each_card_comes_up_once_a_round_and_the_empty_deck_ends_it(game):
    for round in (1, 2, 3):
        assert (game("fight show")["round"], game("fight show")["deck"]) == (round, 5)
        assert rest_of_round(game) == {"A": 2, "B": 1, "X": 2}


def test_the_die_has_one_face_for_each_card_left(game):
    def owner(face):
        return game.campaign.rehearse(lambda: game(f"fight next --dice {face}"))["may_act"][0]

    assert [owner(face) for face in range(1, 6)] == list("AABXX")
    draw(game, "card=A")
    assert [owner(face) for face in range(1, 5)] == list("ABXX")
    game.refuses("fight next --dice 5", "dice.die", die="d4")


def test_a_draw_is_decided_again_with_the_same_card_unless_it_is_corrected(game):
    hurt = game("damage B 1")["entry"]
    drawn = game("fight next")
    game(f"undo {hurt}")
    assert game("fight show")["may_act"] == drawn["may_act"]
    game(f"correct {drawn['entry']} --dice 3 --reason misread")
    assert game("fight show")["may_act"] == ["B"]


def test_a_real_card_must_be_in_the_deck(game):
    assert draw(game, "carte=b") == "B"
    game.refuses("fight next card=B", "deck.no-such-card", names="A, X")
    game.refuses("fight next card=Z", "fight.not-in")
    for who in "AAXX":
        draw(game, f"card={who}")
    game.refuses("fight next card=A", "deck.empty")


def test_cards_held_are_lost_with_the_round_and_reactions_are_dealt_afresh(game):
    game("fight react B feint")
    for who in "AABXX":
        draw(game, f"card={who}")
    frame = game("fight next")
    assert "A loses 2 unplayed cards." in frame["text"]
    assert [(f["cards"], f["reactions"]) for f in frame["fighters"].values()] == [
        (0, 1),
        (0, 2),
        (0, 1),
    ]


def test_the_surprised_have_no_cards_in_the_first_round(game):
    game("fight end\nfight start --side us=A,B --side them=X --surprised us")
    game.refuses("fight react A dodge", "deck.too-few-reactions", name="A", held=0)
    game("fight leave B\nfight join B --side us")
    assert rest_of_round(game) == {"X": 2}
    assert rest_of_round(game) == {"A": 2, "B": 1, "X": 2}


def test_the_cards_of_the_fallen_come_up_only_once_they_rise(game):
    game("damage A 99")
    game.refuses("fight next card=A", "deck.card-of-the-fallen", name="A")
    assert sorted(draw(game) for _ in range(3)) == ["B", "X", "X"]
    game("heal A 999")
    assert rest_of_round(game) == {"A": 2}


def test_a_newcomer_shuffles_their_cards_in_but_only_once_a_round(game):
    draw(game, "card=A")
    game("fight join Y --side them\nfight leave A\nfight join A --side us\nfight leave B")
    assert rest_of_round(game) == {"A": 1, "X": 2, "Y": 1}


def test_players_see_the_cards_in_hand_but_not_how_many_an_npc_has(game):
    game("fight next --dice 5")
    seen = game("fight show --as table")
    fighter = seen["fighters"]["X"]
    assert (fighter["cards"], fighter["undrawn"], fighter["reactions"]) == (1, None, None)
    assert seen["deck"] is None
    assert game("log --as table --last 1")["entries"][0]["text"] == "X's card comes up. To act: X."


def test_the_deck_alone_decides_who_plays(game):
    game.refuses("fight order X,A,B", "deck.no-reordering")
    game.refuses("fight wait A --after X", "fight.no-waiting")
    game.refuses("character set A actions=1001", "input.too-large", most=1000)
