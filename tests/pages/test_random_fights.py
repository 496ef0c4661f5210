"""What holds of a what-if and of the pages in every system, on fights played at random."""

import pytest

from edad.ledger.dice.events import rolls_in
from edad.ledger.entries.history import entries_backward
from fords import written
from random_play import CAST_SYSTEMS, RandomPlayer, cast


def played(new_game, system, secrets=""):
    """The game, and how to cite each roll that stands, with its dice."""
    game = cast(new_game, system)
    steps = RandomPlayer(game, seed=1).play(45)
    next(steps)
    # Some systems may go a whole fight without a die.
    game(f"{secrets}\nroll 1d20 --by A --dice 7\nnote so that an undo takes back no secret")
    list(steps)
    state = game.campaign.state()
    rolls = [
        (f"{entry.id}:{state.character(roll.by).name}.{roll.purpose}", roll)
        for entry in entries_backward(game.campaign.stream)
        if not entry.undone_by and entry.id.isdigit()
        for roll in rolls_in((r.audience, r.event) for r in entry.outcome)
        if roll.by and roll.dice
    ]
    assert rolls
    return game, rolls[::-1]


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_supposing_the_face_that_fell_gives_the_real_fight(new_game, system):
    game, rolls = played(new_game, system)
    supposed = " ".join(f"--what-if {cited}={roll.dice[0].face}" for cited, roll in rolls)
    for viewer in ("gm", "Anne"):
        other = game(f"replay {supposed} --as {viewer}")
        assert (other["diverges_at"], other["stops_at"]) == (None, None)
        assert [f["text"] for f in other["frames"]] == [f["text"] for f in other["real_frames"]]
        assert other["frames"][-1]["fighters"] == game(f"fight show --as {viewer}")["fighters"]


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_a_players_pages_are_the_same_whatever_secrets_had_no_public_effect(new_game, system):
    def pages(secrets):
        game, rolls = played(new_game, system, secrets)
        game("karma bonus A brave\nfight end")
        cited, roll = max(rolls, key=lambda found: found[1].for_success)
        face = roll.dice[0].low if roll.success else roll.dice[0].high
        commands = ("replay", f"replay --what-if {cited}={face}", "karma review --all")
        return [written(game, f"{command} --as Anne").read_text("utf-8") for command in commands]

    secrets = """
        note the ferryman lies --secret
        note you are followed --to Boris
        roll 1d20 --by A --secret
        karma adjust A -7 a curse --secret
        providence adjust A Aube 3 a vow --secret
        character set Z worth=77
    """
    assert pages(secrets) == pages("")
