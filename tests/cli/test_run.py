"""`run`, the command language for programs."""

import subprocess
import sys

import pytest

from edad.cli.language import run
from edad.cli.language.registry import all_specs
from edad.ledger.campaign import Campaign
from edad.ledger.refusal import Refusal
from support import refusing

ANNE = "player:Anne"
PARTY = "character add Alba --player Anne --item sword\ncharacter add Bran --player Boris"
FIGHT = "fight start --side a=Alba --side b=Ogre --order Alba,Ogre"


@pytest.fixture
def campaign(game):
    game(f"{PARTY}\ncharacter add Ogre --npc")
    return game.campaign


def test_a_reply_has_the_json_and_the_text_in_the_language_asked(game, campaign):
    assert run(campaign, "sheet Alba").data == game("sheet Alba")
    reply = run(campaign, "roll 1d20 --dice 17 --secret", language="fr")
    assert (reply.data["total"], reply.ok) == (17, True)
    assert reply.text.startswith(f"[{reply.data['entry']}]") and "MJ" in reply.text


def test_warnings_end_the_text(campaign):
    reply = run(campaign, "roll 1d20 --dice 17,3")
    [warning] = reply.data["warnings"]
    assert reply.text.endswith(warning)


@pytest.mark.parametrize("sender", ["gm", ANNE, "player:anne"])
def test_short_forms_work_for_every_sender(game, campaign, sender):
    assert 2 <= run(campaign, "2d6", sender).data["total"] <= 12
    game(FIGHT)
    assert run(campaign, "attack Og", sender).data["stack"][0]["target"] == "Ogre"
    assert campaign.stream.last.sender == sender.replace("anne", "Anne")


def test_it_sees_what_another_writer_has_recorded(game, campaign):
    with Campaign.open(game.location) as other:
        game(f"character add Cid --player Cléo\n{FIGHT}")
        assert run(other, "1d6", "player:Cléo").data["rolls"][0]["by"] == "Cid"
        assert run(other, "show").data["round"] == 1


def test_it_can_found_a_campaign(tmp_path):
    with Campaign.new(tmp_path / "neuve.edad") as campaign:
        assert run(campaign, "init Neuve").data["entry"] == "1"
        assert run(campaign, "status").data["name"] == "Neuve"


@pytest.mark.parametrize(
    ("arguments", "key"),
    [
        ([" "], "usage.empty-line"),
        (["play"], "usage.shell-only"),
        (["export -o log.md"], "usage.no-files-here"),
        (["1d6", "gm", "de"], "usage.unknown-language"),
        (["1d6", "table"], "input.not-a-sender"),
        (["--json log", ANNE], "player.gm-only"),
        (["roll 1d6 --by Bran", ANNE], "player.not-yours"),
        (["roll 1d20 --dice 20", ANNE], "player.gm-gives"),
    ],
)
def test_a_refusal_records_nothing(campaign, arguments, key):
    head = campaign.stream.head
    with refusing(key):
        run(campaign, *arguments)
    assert campaign.stream.head == head


def test_a_command_is_the_gms_unless_it_says_otherwise(campaign):
    assert {"undo", "log", "phase", "sheet"} < {s.name for s in all_specs() if not s.players}
    for spec in all_specs():
        if not spec.players:
            with refusing("player.gm-only"):
                run(campaign, spec.name, ANNE)


def test_secrets_change_nothing_in_a_players_replies(new_game):
    def replies(secrets):
        game = new_game(new=False)
        game.context.create("Essai").clock = lambda: "2026-01-31T20:00:00+00:00"
        game(f"init Essai\n{PARTY}\n{secrets}\n{FIGHT}")
        for line in (
            "karma statement Alba --as gm",
            "providence statement Alba",
            "why Alba karma",
            "why Ogre hp",
            "export --format csv",
            "Esp parry",
            "attack Ogre",
        ):
            try:
                yield run(game.campaign, line, ANNE)
            except Refusal as refusal:
                yield str(refusal)

    hidden = "character add Espion --npc\nkarma adjust Alba 5 chut --secret\nnote chut --secret"
    plain = list(replies("character add Ogre --npc con=10"))
    assert list(replies(f"character add Ogre --npc con=18\n{hidden}")) == plain
    assert plain[0].data["balance"] == 60


def test_importing_it_loads_no_command():
    code = "import sys; from edad.cli.language import run; print('typer' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
