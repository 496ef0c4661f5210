"""The GM calls for a test, and the next one of that skill answers."""

import re

import pytest

from controlling import sheet_offers
from edad.cli.language import run
from edad.ledger.core.system import SYSTEMS
from support import CASTS


def cast_of(new_game, system="edad"):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    return game


def asked(game, name, viewer="gm"):
    return list(game.campaign.state(viewer).named(name).asked)


def test_each_of_a_group_answers_once_in_any_spelling(new_game):
    game = cast_of(new_game)
    game("ask party discré --dc 15")
    assert "success" not in game("test A sword --dice 19")
    assert game("test A stealth --dice 19")["success"] is True
    assert "success" not in game("test A stealth --dice 19")
    assert game("test B Discrétion --dice 2")["success"] is False
    assert [asked(game, name) for name in "ABC"] == [[], [], ["stealth"]]


def test_the_gms_own_difficulty_prevails_and_undo_asks_again(new_game):
    game = cast_of(new_game)
    game("ask A stealth --dc 30")
    assert game("test A stealth --dc 5 --dice 10")["success"] is True
    game("undo")
    assert game("test A stealth --dice 10")["success"] is False
    assert game("karma reroll A --dice 11")["success"] is False
    assert game("audit")["ok"] and asked(game, "A") == []


def test_a_hidden_test_leaves_the_call_standing_for_everyone(new_game):
    game = cast_of(new_game)
    game("ask A stealth --dc 5")
    assert game("test A stealth --secret --dice 10")["success"] is True
    assert asked(game, "A") == asked(game, "A", "player:Anne") == ["stealth"]


def test_an_unknown_skill_is_refused_and_an_npc_is_not_named(new_game):
    game = cast_of(new_game)
    game.refuses("ask A juggling", "input.unknown")
    game("ask A,X stealth")
    assert "X" not in game.text("log --last 1 --as table")


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_any_system_a_player_answers_and_never_reads_a_secret_difficulty(new_game, system):
    game = cast_of(new_game, system)
    skill = next(o.what for o in sheet_offers(game, "A") if o.deed == "test")
    game(f"ask A {skill} --dc 7177 --secret")
    reply = run(game.campaign, f"test A {skill}", "player:Anne")
    assert "success" in reply.data and asked(game, "A", "table") == []
    # As a word, since a random id may hold the same digits.
    assert len(re.findall(r"\b7177\b", game.text("log --last 2"))) == 2
    assert not re.search(r"\b7177\b", str(reply) + str(game("log --as Anne")))


def test_a_call_that_nobody_answered_ends_with_the_session(game):
    game("character add Lou\nsession start\nask Lou perception --dc 5\nsession end")
    assert "success" not in game("test Lou perception")
