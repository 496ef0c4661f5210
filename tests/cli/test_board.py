"""What the prompt shows of a fight, and what an answer hints at."""

import pytest
from tests.support import CASTS, scratch_game

from edad.cli.terminal.board import board
from edad.cli.terminal.wrapping import wrapped
from edad.ledger.core.system import SYSTEMS


@pytest.fixture
def fight(game):
    game("""
        character add Brann --item axe
        character add Pia reactivity=50
        character add G --npc --count 7 reactivity=50 con=5 --item dagger
        fight start --side a=party --side b=G --order Brann,G,Pia
    """)
    return game


def drawn(game, width=79, height=24):
    return [text for text, _ in board(game.campaign.state(), "fr", width, height)]


def test_the_board_shows_everyone_the_stack_and_the_targets_reactions_first(fight):
    fight("condition G2 add asleep\ndamage G1 9\nfight act Brann attack G7")
    lines = drawn(fight)
    text = "\n".join(lines)
    for shown in ("endormi", "10/10", "réactivité", "À terre : G1", "Pile : Brann", "Pia"):
        assert shown in text
    assert all(f"G{number}" in text for number in range(2, 8))
    assert "Peut réagir : G7 (parade, esquive" in text
    assert len(lines) <= 12


@pytest.mark.parametrize(("width", "height"), [(39, 24), (79, 24), (159, 50)])
def test_a_crowd_fits_the_screen_and_the_one_who_acts_is_shown(width, height):
    with scratch_game("classic") as game:
        game("character add Zoé hp=9\ncharacter add Rat --npc --count 60 hp=1")
        game("fight start --side a=Zoé --side b=Rat --order Rat,Zoé")
        game("fight next\n" * 45)
        lines = drawn(game, width, height)
    assert max(map(len, lines)) <= width
    assert len(lines) <= height // 2
    assert any("▸  Rat46" in line for line in lines)


def test_the_last_side_standing_is_told(fight):
    assert "debout" not in "".join(drawn(fight))
    fight("fight leave G1")
    assert "Only one side is left standing: a." in fight.text("damage G 9")
    assert "Il ne reste qu'un camp debout : a." in "".join(drawn(fight))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("target", "warned"), [("B", True), ("X", False)])
def test_a_blow_at_an_ally_is_recorded_with_a_warning(system, target, warned):
    with scratch_game(system) as game:
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game("fight start --side a=A,B --side b=X --order A,B,X")
        if system == "deck":
            game("fight next card=A")
        warnings = game(f"fight act A attack {target}")["warnings"]
    assert any("own side" in warning for warning in warnings) == warned


def test_a_heal_at_an_ally_is_not_warned_of(fight):
    assert fight("fight act Brann cast Pia heal=1d4")["warnings"] == []


def test_no_folded_line_begins_with_a_mark():
    text = "[12] Dégâts : 4. Pia : PV −4 ; « bravo » ! Brann : karma −1."
    for width in range(20, len(text)):
        lines = wrapped(text, width)
        assert " ".join(" ".join(lines).split()) == text
        assert not any(line.strip()[0] in ":;!»" or line.endswith("«") for line in lines)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_resource_is_shown_on_a_small_screen(system):
    with scratch_game(system) as game:
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game("fight start --side a=A,B --side b=X,Y")
        _, _, *lines = drawn(game)
    assert not any(line.endswith("…") for line in lines[:4])
