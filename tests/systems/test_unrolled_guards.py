"""A defence that is declared and never rolled is told, as is a pass."""

import pytest

from controlling import of_system

DUEL = "fight start --side a=A --side b=X --order A,X"


@pytest.mark.parametrize("guard", ["parry", "dodge"])
@pytest.mark.parametrize(("face", "told"), [(1, True), (19, False)])
def test_the_table_hears_that_a_miss_needed_no_defence(new_game, guard, face, told):
    game = of_system(new_game, "edad")
    game(f"{DUEL}\nfight act A attack X --dice {face}\nfight react X {guard}\nfight next")
    said = f"No blow reaches X, who has no need to defend ({guard})."
    for log in ("log", "log --as table", 'log --grep "no need to defend"'):
        assert (said in " ".join(game.text(log).split())) == told
    assert "unused" not in game.text("log")


def test_a_defence_that_is_of_no_use_against_a_blow_that_lands_is_told_so(new_game):
    game = of_system(new_game, "edad")
    game(f"{DUEL}\nfight act A attack X flank=yes bonus=20 --dice 10")
    game("fight react X dodge --force luck")
    assert "X's action (dodge) goes unused." in game.text("fight next")


@pytest.mark.parametrize(("face", "told"), [(100, True), (1, False)])
def test_so_it_is_in_the_percentile_system(new_game, face, told):
    game = of_system(new_game, "percentile")
    game(f"{DUEL}\nfight act A attack X --dice {face}\nfight next\nfight act X parry")
    assert ("No blow reaches X" in game.text("fight next")) == told


def test_a_declared_pass_is_a_sentence(new_game):
    game = of_system(new_game, "edad")
    game(DUEL)
    assert "A passes." in game.text("fight pass A")
