import pytest

from random_play import cast


@pytest.fixture
def game(new_game):
    game = cast(new_game, "classic")
    game("fight start --side us=A,B --side them=X --order A,B,X")
    return game


def turns_until_free(game, who):
    count = 0
    while game("fight show")["fighters"][who]["conditions"] and count < 20:
        game("fight next")
        count += 1
    return count


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_condition_covers_so_many_whole_turns_of_its_bearer(game, rounds):
    game(f"condition B add stunned rounds={rounds}")
    assert turns_until_free(game, "B") == 3 * rounds - 1


def test_the_turn_in_which_its_bearer_gets_it_does_not_count(game):
    game("fight act A brace A condition=braced rounds=1")
    assert turns_until_free(game, "A") == 4


def test_giving_it_again_starts_it_afresh(game):
    game("condition B add stunned rounds=1\nfight next\ncondition B add Stunned rounds=1")
    assert turns_until_free(game, "B") == 4


def test_it_runs_out_on_one_who_is_down(game):
    game("condition B add burning rounds=2\ndamage B 99")
    assert turns_until_free(game, "B") == 3


def test_one_with_no_duration_stays(game):
    game("condition B add cursed")
    assert turns_until_free(game, "B") == 20


def test_its_end_is_told_to_those_who_see_the_sheet_and_an_undo_brings_it_back(game):
    game("condition X add dazed rounds=1\nfight next\nfight next")
    assert "X is no longer dazed" in game("fight next")["text"]
    assert "dazed" not in game.text("log --as table")
    game("undo")
    assert "dazed (1)" in game.text("fight show")


def test_a_duration_needs_a_condition_and_at_least_one_round(game):
    game.refuses("fight act A hex X rounds=2", "action.needs.condition")
    game.refuses("fight act A hex X condition=dazed rounds=0", "input.too-small", what="rounds")
