import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from random_play import attempt, cast


@pytest.fixture
def game(new_game):
    game = cast(new_game, "classic")
    game("character set A initiative=1d20\ncharacter set X initiative=1d20")
    game("character set C initiative=1d20\ncharacter set Y initiative=1d20")
    game("fight start --side us=A,B --side them=X,Y --dice 18,12,12,3")
    return game


def turns(game, count):
    """The turn in progress and those that follow, as "1A 1B 2A"."""
    frames = [game("fight show"), *(game("fight next") for _ in range(count - 1))]
    return " ".join(f"{frame['round']}{frame['may_act'][0]}" for frame in frames)


def test_turns_go_from_the_highest_initiative_to_the_lowest_round_after_round(game):
    assert turns(game, 6) == "1A 1B 1X 1Y 2A 2B"


def test_each_one_rolls_the_initiative_on_their_sheet(new_game):
    game = new_game("classic")
    game("character add A initiative=+5\ncharacter add B initiative=2d6\ncharacter add C init=9")
    started = game("fight start --side un=A,B,C --dice 3,6,5")
    assert [roll["total"] for roll in started["rolls"]] == [8, 11, 9]
    assert started["order"] == ["B", "C", "A"]


def test_only_the_one_whose_turn_it_is_acts_or_passes_and_anyone_reacts(game):
    game.refuses("fight act B shoot X", "fight.not-their-turn", name="B", active="A")
    game.refuses("fight pass B", "fight.not-theirs-to-pass", name="B")
    assert game("fight react X bite A damage=2")["may_act"] == ["A"]
    assert game("fight pass A")["may_act"] == ["B"]


def test_an_action_named_pass_is_a_pass(game):
    assert game("fight act A passer")["may_act"] == ["B"]


@pytest.mark.parametrize(
    ("face", "expected"),
    [(20, "1B 1X 1Y 2C 2A"), (12, "1B 1X 1C 1Y 2A"), (1, "1B 1X 1Y 1C 2A")],
)
def test_a_newcomer_plays_in_this_round_only_if_their_place_is_yet_to_come(game, face, expected):
    game(f"fight next\nfight join C --side us --dice {face}")
    assert turns(game, 5) == expected


def test_a_newcomer_may_be_given_an_initiative(game):
    assert game("fight join C --side us initiative=15")["order"] == ["A", "C", "B", "X", "Y"]


def test_a_newcomer_goes_last_in_an_order_that_was_not_rolled(game):
    joined = game("fight end\nfight start --side us=A,B --order B,A\nfight join C --side us")
    assert (joined["order"], joined["rolls"]) == (["B", "A", "C"], [])
    assert "goes last" in joined["warnings"][0]


def test_leaving_and_coming_back_lower_does_not_give_a_second_turn(game):
    game("fight next\nfight leave A\nfight join A --side us --dice 1")
    assert turns(game, 7) == "1B 1X 1Y 2B 2X 2Y 2A"


def test_the_turn_comes_to_none_of_those_who_leave_together(game):
    left = game("fight next\nfight next\nfight leave X,Y,A")
    assert (left["round"], left["may_act"]) == (2, ["B"])


def test_the_fallen_are_skipped_and_rise_in_their_own_place(game):
    game("damage B 99\ndamage Y 99")
    assert turns(game, 2) == "1A 1X"
    game("heal B 999\nheal Y 999")
    assert turns(game, 4) == "1X 1Y 2A 2B"


def test_one_who_falls_in_their_turn_ends_it(game):
    assert game("fight react X bite A damage=99")["may_act"] == ["B"]
    assert game("heal A 999\nfight show")["may_act"] == ["B"]


def test_the_round_waits_while_nobody_is_up(game):
    frame = game("damage A,B,X,Y 99")
    assert (frame["round"], frame["may_act"]) == (1, [])
    game.refuses("fight next", "fight.nobody-up")
    assert game("heal X 999")["may_act"] == ["X"]
    assert turns(game, 2) == "1X 2X"


def test_one_who_waits_keeps_the_later_place(game):
    game("fight wait A --after X")
    assert turns(game, 7) == "1B 1X 1A 1Y 2B 2X 2A"


def test_nobody_waits_after_acting_nor_for_someone_who_has_played(game):
    game("fight act A shout")
    game.refuses("fight wait A --after X", "fight.already-played")
    game("fight next")
    game.refuses("fight wait B --after A", "fight.wait-for-later")
    game.refuses("fight wait B --after B", "fight.wait-for-later")


def test_a_new_order_takes_the_turn_only_from_one_who_has_done_nothing(game):
    assert game("fight order Y,X,B,A")["may_act"] == ["Y"]
    game("fight act Y growl\nfight order A,B,X,Y")
    assert turns(game, 5) == "1Y 1A 1B 1X 2A"
    game.refuses("fight order A,B,X,Y", "fight.same-order")


def test_a_reroll_of_initiative_changes_the_order(game):
    assert game("karma reroll B --roll initiative --dice 20")["order"] == ["B", "A", "X", "Y"]
    assert game("fight show")["may_act"] == ["B"]


def test_a_turn_that_only_moves_on_is_told(game):
    game("fight next\nfight next\nfight next")
    assert game("fight next")["text"] == "Y's turn ends. Round 2 begins."
    assert game("log --last 1")["entries"][0]["text"].endswith("Round 2 begins. To act: A.")


def test_players_see_the_order_but_not_the_initiative_of_an_npc(game):
    assert game.text("fight show").count("initiative 12") == 2
    assert game.text("fight show --as table").count("initiative 12") == 1


UPSETS = st.one_of(
    st.permutations("ABXY").map(lambda order: f"fight order {','.join(order)}"),
    st.permutations("ABXY").map(lambda order: f"fight wait {order[0]} --after {order[1]}"),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.lists(st.lists(UPSETS, max_size=2), min_size=8, max_size=8))
def test_however_the_order_changes_everyone_has_one_turn_a_round(game, upsets):
    def play():
        played = []
        for lines in upsets:
            for line in lines:
                attempt(game, line, seed=0)
            played.append(turns(game, 1))
            game("fight next")
        return played

    assert sorted(game.campaign.rehearse(play)) == [f"{n}{who}" for n in (1, 2) for who in "ABXY"]
