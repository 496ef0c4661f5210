"""What a player may do, and may be told. The server decides it, whatever a page sends."""

import pytest

from edad.cli.language.words import split_words
from edad.cli.web.web_commands import WebCommand, refused, reply
from edad.ledger.core.audience import player
from edad.ledger.refusal import Refusal
from support import CASTS

FIGHT = "fight start --side a=A,B --side b=X,Y --order A,X,B,Y"


def said(game, line, who="Anne"):
    try:
        call = WebCommand(player(who), "en", split_words(line)).prepared(game.context)
        answer = reply(call, call.run())
    except Refusal as refusal:
        answer = refused(refusal, "en")
    return "refused: " * (not answer["ok"]) + "\n".join(text for text, _ in answer["lines"])


def test_a_player_rolls_tests_declares_rerolls_and_buys(site, cast):
    karma = cast("sheet A")["karma"]
    for line in ("roll 2d6", "test a épée", "karma reroll A", "buy A skill sword"):
        assert site.type("Anne", line).startswith("["), line
    cast(FIGHT)
    assert site.type("Anne", "fight act A attack x avec=épée").startswith("[")
    assert cast("sheet A")["karma"] == karma - 2
    assert cast("fight show")["stack"][0]["target"] == "X"
    [entry] = cast("log --last 1")["entries"]
    assert {event["sender"] for event in entry["events"]} == {"player:Anne"}


def test_what_is_the_gms_is_refused_over_http(site, cast):
    cast(f"roll 1d20 --by B\n{FIGHT}")
    head = cast.campaign.stream.head
    lines = ["roll 1d20 --dice 20", "undo", "karma reroll B", "fight next", "log", "sheet X"]
    assert all(site.type("Anne", line).startswith("refused") for line in lines)
    assert site.post("table", line="roll 1d6").status_code == 403
    assert site.get("Anne", "links").status_code == 403
    assert site.post("Anne", "links", viewer="gm").status_code == 403
    assert not cast.campaign.refresh() and cast.campaign.stream.head == head


@pytest.mark.parametrize(
    "lines",
    [
        [f"roll 1d6 {more}" for more in ("--secret", "--to Boris", "--force x", "--about 2")],
        [f"test A sword {more}" for more in ("--bonus 5", "--dc 1", "--vs X", "--toward X")],
        [f"roll 1d6 --by {who}" for who in ("B", "X", "party", "A,B")],
        ["test B axe", "buy B skill axe", "fight pass X", "fight act X attack B"],
        [f"fight act A attack X {key}" for key in ("bonus=9", "b=9", "BONUS=9", "sneak=yes")],
        [f"fight act A cast X {key}" for key in ("damage=99", "dég=9", "heal=9", "condition=x")],
        [f"fight act A cast X cost={cost}" for cost in ("free", "0", "-1")],
        ["karma reroll A --dice 20", "karma force-reroll A", "karma --json bonus A x"],
    ],
)
def test_a_player_gives_nothing_that_is_the_gms_and_acts_for_nobody_else(cast, lines):
    cast(f"roll 1d20 --by A\n{FIGHT}")
    head = cast.campaign.stream.head
    for line in lines:
        assert any(why in said(cast, line) for why in ("the GM", "your own characters")), line
    assert cast.campaign.stream.head == head


def test_out_of_turn_a_player_is_told_why_and_not_how_to_overrule(cast):
    cast(FIGHT)
    assert "A" in (answer := said(cast, "fight act B attack X", "Boris"))
    assert answer.startswith("refused") and "Ask the GM" not in answer
    assert "--force" not in said(cast, "buy A feat critical-weapon:axe")


def test_a_character_passes_to_another_player_at_once(cast):
    cast("character set A --player Boris")
    assert "no character" in said(cast, "roll 1d6")
    assert "your own characters: A, B" in said(cast, "roll 1d6", "Boris")
    assert said(cast, "roll 1d6 --by A", "Boris").startswith("[")


def test_nothing_that_a_player_is_told_depends_on_a_secret(new_game):
    plain, secretive = new_game(), new_game()
    for game in (plain, secretive):
        game((CASTS / "edad.txt").read_text("utf-8"))
        game("karma adjust A -200 debt\nroll 1d20 --by A --dice 3")
    secretive("character add Dragon --npc\ncharacter add Xerxes --npc\ncharacter add Abel --npc")
    secretive("karma adjust A 500 luck --secret\nroll 1d20 --by A --secret --dice 4")
    secretive("character set X con=99")
    hidden = secretive("note plot --secret")["entry"]
    lines = [f"karma reroll A --entry {hidden}", "karma reroll A", "karma statement Dragon"]
    lines += ["roll 1d6 --by Ab", "roll 1d6 --by Dragon", "buy A skill sword", "why Dragon hp"]
    lines += ["karma statement A --as gm", f"karma statement A --at {hidden}"]
    fighting = [f"fight act A attack {name}" for name in ("Dragon", "Dragn", "Xer", "Z", "C", "X")]
    for batch in (lines, [*fighting, "fight wait A --after Dragon"]):
        for line in batch:
            assert said(plain, line) == said(secretive, line), line
        for game in (plain, secretive):
            if batch is lines:
                game(FIGHT)
    assert "Warning" in said(secretive, "buy A skill axe")


def test_a_players_pages_and_exports_hold_no_secret(site, cast):
    cast("note PLOT --secret\nnote WHISPER --to Boris\ncharacter add Dragon --npc")
    cast(f"karma adjust A 7777 LUCK --secret\ncharacter set X con=4321\n{FIGHT}")
    secrets = ("PLOT", "WHISPER", "Dragon", "LUCK", "7777", "4321/4321")
    paths = ("", "export?as=gm", "export?format=html&as=Boris", "review?as=gm", "replay?as=gm")
    for who in ("Anne", "table"):
        for path in paths:
            assert (response := site.get(who, path)).status_code == 200
            assert [secret for secret in secrets if secret in response.text] == [], (who, path)
    assert "WHISPER" in site.get("Boris").text
    assert all(secret in site.get("gm").text for secret in secrets[:-1])


def test_energy_is_a_players_to_spend_and_not_to_turn_into_damage(new_game):
    for system, is_refused in (("groups", False), ("event", True)):
        game = new_game(system)
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game("fight start --side a=A --side b=X --order A,X")
        assert ("for the GM to give" in said(game, "fight act A attack X energy=2")) == is_refused
