import pytest


def test_an_exposition_stops_tests_until_play_is_free_again(game):
    game("phase exposition\nnote The gate groans open.")
    game.refuses("test A strength", "event.paused")
    game("phase libre")
    assert game("test A strength --dc 1 --dice 2")["success"]


@pytest.mark.parametrize(
    "line",
    [
        "fight act A move",
        "fight react B defend",
        "fight pass A",
        "fight wait A --after B",
        "fight next",
    ],
)
def test_an_exposition_pauses_a_fight_where_it_stands(fight, line):
    fight("phase exposition")
    fight.refuses(line, "event.paused")
    assert fight("fight show")["choices"] == []
    assert fight("fight show")["phase"] == "exposition"
    assert "Exposition" in fight.text("fight show --as table")
    assert "fight goes on" in fight("phase free")["warnings"][0]
    assert fight(line)["phase"] == "combat"


def test_a_fight_that_starts_ends_the_exposition(game):
    game("phase exposition\nfight start --side us=A --side them=X")
    assert game("fight act A attack X --dice 74,17")["fighters"]["X"]["hp"] == 56


def test_combat_is_not_a_phase_to_type(game):
    game.refuses("phase combat", "input.unknown", known="free, exposition")
