"""What a GM in a hurry types at the prompt, and what must not come of it."""

import pytest
from tests.support import CASTS, refusing, scratch_game

from edad.cli.language import run
from edad.cli.language.lines import prepare_typed
from edad.ledger.core.system import SYSTEMS


def typed(game, line, request=None):
    call = prepare_typed(game.context, line)
    call.request = request
    return call.run().to_data()


def refused(game, line, key, **values):
    head = game.campaign.stream.head
    with refusing(key, **values):
        typed(game, line)
    assert game.campaign.stream.head == head


@pytest.fixture
def classic():
    with scratch_game("classic") as game:
        game("""
            character add Aldric --player Hugo hp=20 CA=16
            character add Orc --npc hp=15 CA=13
            action add Aldric épée roll=1d20+5 vs=CA damage=1d8+3
            fight start --side a=Aldric --side b=Orc --order Aldric,Orc
        """)
        yield game


@pytest.fixture
def fight(game):
    game("""
        character add Thorgal --player Hugo --item axe con=30
        character add Gobelin --npc --count 3 con=30
        action add Thorgal "boule de feu" cast damage=3d6
        fight start --side a=Thorgal --side b=Gobelin --order Thorgal,Gobelin
    """)
    return game


def test_dice_for_an_action_that_rolls_none_are_refused(classic):
    refused(classic, "a orc 17 4.", "play.rolls-nothing")
    refused(classic, "mord orc 17", "play.rolls-nothing")
    # A miss leaves the damage unrolled, which is no slip.
    assert typed(classic, "épée orc 2 6")["rolls"]
    assert run(classic.campaign, "a orc 17,4").data["warnings"]


def test_dice_for_a_move_are_refused(fight):
    refused(fight, "déplacement 5", "play.rolls-nothing")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_full_stop_after_a_pass_skips_nobody(system):
    with scratch_game(system) as game:
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game("fight start --side a=A --side b=X --order A,X")
        if system == "deck":
            game("fight next card=A")
        [first] = game("fight show")["may_act"]
        typed(game, "passe.")
        [second] = game("fight show")["may_act"]
        assert second != first
        game("note Il pleut")
        refused(game, ".", "play.yet-to-play", names=[second])


def test_a_turn_played_by_hand_ends_at_a_full_stop(classic):
    typed(classic, "dégâts Orc 3")
    assert typed(classic, ".")["may_act"] == ["Orc"]
    assert typed(classic, "suite")["may_act"] == ["Aldric"]


def test_anothers_action_and_a_blow_at_oneself_are_refused(classic):
    refused(classic, "a aldric jet=1d20 dégâts=1d12 5 3.", "play.at-self", name="Aldric")
    assert classic("fight act Aldric épée Aldric")["warnings"]
    typed(classic, "passer")
    for line in ("épée orc 12 6.", "ép aldric"):
        refused(classic, line, "play.not-theirs", owners=["Aldric"], who="Orc")


def test_a_bare_undo_takes_back_the_whole_line_once(fight):
    fight("note avant")
    before = fight("fight show")
    typed(fight, "a g1 16 2; g1 esquive 3.")
    assert len(typed(fight, "annuler", request="r")["entries"]) == 3
    assert fight("fight show") == before
    head = fight.campaign.stream.head
    typed(fight, "annuler", request="r")
    assert fight.campaign.stream.head == head
    assert "entries" not in typed(fight, "annuler")
    assert fight("audit")["ok"]


@pytest.mark.parametrize("line", ["thorgal relance 18", "karma relancer Thorgal 18"])
def test_a_reroll_takes_bare_dice(fight, line):
    typed(fight, "a g1 2 2.")
    assert typed(fight, line)["rolls"][0]["faces"] == [18]


@pytest.mark.parametrize("targets", ["g1 g2 g3", "g1, g2, g3", "g1,g2 gobelin3"])
def test_targets_may_have_spaces_between(fight, targets):
    fighters = typed(fight, f"boule de feu {targets} 4 5 2.")["fighters"]
    assert [fighters[f"Gobelin{n}"]["hp"] for n in (1, 2, 3)] == [19, 19, 19]
    fight("fight end")
    typed(fight, f"boule {targets} 1 1 1")
    assert fight("sheet Gobelin3")["hp"] == 16


def test_a_mistyped_action_is_known_even_when_nobody_may_act(fight):
    typed(fight, "a g1")
    refused(fight, "atque g1 19 4.", "play.unknown-near", near="attack")
