"""Dice for a character who is away from the session."""

import pytest


@pytest.mark.parametrize(
    "line",
    ["test A perception", "test B perception --vs A", "ask A perception", "roll 1d6 --by A"],
)
def test_it_is_recorded_with_a_warning_until_they_join(game, line):
    game("character add A --player Anne\ncharacter add B --npc\nsession start --absent A")
    assert game(line)["warnings"] == ["A is marked absent from this session."]
    game("session join A")
    assert not game(line)["warnings"]
