"""The real command, in processes of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from edad.cli.terminal import bar
from edad.cli.terminal.shell import run
from edad.ledger.messages import Message
from support import Clock, edad


def test_a_first_campaign_is_made_found_and_never_overwritten(tmp_path):
    lost = edad("roll", "1d6", cwd=tmp_path)
    assert (lost.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "edad init" in lost.stderr
    assert edad("init", "La", "Quête/2", cwd=tmp_path).returncode == 0
    assert edad("init", "La Quête/2", cwd=tmp_path).returncode == 1
    rolled = edad("roll", "1d6", "-", "9", "--dice", "4", "--json", cwd=tmp_path)
    assert (json.loads(rolled.stdout)["total"], rolled.stdout.count("\n")) == (-5, 1)
    assert [file.name for file in tmp_path.iterdir()] == ["La Quête-2.edad"]


def test_the_campaign_is_the_option_then_the_variable_and_two_files_are_a_question(
    new_game, tmp_path
):
    first, second = new_game(), new_game()
    second("day")
    assert "campaign-0.edad, campaign-1.edad" in edad("status", cwd=tmp_path).stderr
    for words, entries in ((), 2), (("-c", first.location), 1):
        done = edad(*words, "status", "--json", cwd=tmp_path, EDAD_CAMPAIGN=second.location)
        assert json.loads(done.stdout)["entries"] == entries


def test_wrong_usage_is_status_2_with_an_example_in_the_users_language(game, tmp_path):
    done = edad("karma", "favour", "Brann", cwd=tmp_path, EDAD_LANG="", LC_ALL="fr_FR.UTF-8")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Il manque N" in done.stderr
    assert "edad karma faveur NOM N [RAISON]" in done.stderr
    assert "Exemple : edad karma faveur" in done.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("note bonjour --secert", Message("usage.option-near", near="--secret")),
        ("roll 1d6 --by", "usage.needs-value"),
        ("sheet Jean Valjean", "usage.too-many"),
        ("test A axe --dc dur", Message("usage.not-whole", name="--dc")),
        ("karma", Message("usage.which-command", known={"reroll"})),
        ("shet A", Message("usage.unknown-near", near="sheet")),
    ],
)
def test_a_slip_in_a_command_is_named_and_is_not_taken_for_text(game, line, cause):
    game.refuses(line, cause)


def test_a_script_that_founds_a_campaign_leaves_no_file_when_it_fails(tmp_path):
    done = edad("run", "-", cwd=tmp_path, stdin=b"init Essai\nroll 1d0\n")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])


def test_a_terminal_escape_in_a_note_stays_text(game):
    assert "\x1b" not in game.text("note \x1b[2Jrouge\x9b") + game.text("log") + game.text("export")
    assert game("log --last 1")["entries"][0]["text"] == "\x1b[2Jrouge\x9b"


def test_a_command_that_records_does_not_import_the_heavy_libraries(game, tmp_path):
    game("character add A\ncharacter add B\nfight start --side a=A --side b=B --order A,B")
    game("fight act A attack B\nnote fears water --on A")
    for words in (("roll", "1d6"), ("sheet", "A"), ("fight", "next")):
        done = edad(*words, cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1")
        imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
        assert (done.returncode, "typer" in imported) == (0, True)
        assert not imported & {"sqlalchemy", "jinja2", "rich", "prompt_toolkit"}


def test_a_turn_or_a_sheet_loads_only_the_events_and_texts_that_it_needs(game, tmp_path):
    game("character add A sword=5 --feat weapon-handling:sword\ncharacter add B")
    game("fight start --side a=A --side b=B --order A,B\nfight act A attack B")
    edad("roll", "1d6", cwd=tmp_path)
    watch = (
        "import sys; from edad.cli.main import main\n"
        "sys.addaudithook(lambda what, of: what in ('import', 'open') and print(of[0]))\n"
        "main()"
    )
    for words in (("sheet", "A"), ("fight", "next", "--dice", "19,1")):
        told = subprocess.check_output([sys.executable, "-c", watch, *words], cwd=tmp_path)
        loaded = {Path(line).name for line in told.decode().splitlines()}
        assert {"edad.ledger.dice.events", "rule.toml"} <= loaded
        assert not loaded & {"edad.ledger.characters.events", "edad.ledger.story.events"}
        assert not loaded & {"edad.toml", "screen.toml"}


def test_a_long_search_shows_a_bar_on_a_terminal_and_only_there(game, monkeypatch, capsys):
    monkeypatch.setattr(bar, "time", Clock(tick=1))
    game.lengthen(bar._WORTH_A_BAR)
    game("note la porte grince\nroll 1d6")
    search = ["-c", str(game.location), "log", "--grep", "porte"]
    assert run(search) == 0
    plain = capsys.readouterr()
    assert "la porte grince" in plain.out and plain.err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run(search) == 0
    shown = capsys.readouterr()
    assert shown.out == plain.out and "100%" in shown.err


def test_a_campaign_may_be_named_without_its_ending(game):
    assert run(["-c", str(game.location).removesuffix(".edad"), "note", "trouvée"]) == 0
    assert "trouvée" in game.text("log")


@pytest.mark.parametrize("count", [0, 1, 1000, 1001])
def test_a_long_json_answer_is_one_line_that_holds_every_item(game, tmp_path, count):
    game("\n".join(f"note cœur {number}" for number in range(count)) or "roll 1d6")
    printed = edad("log", "--kind", "note", "--last", "5000", "--json", cwd=tmp_path).stdout
    answer = json.loads(printed)
    assert [entry["text"] for entry in answer["entries"]] == [f"cœur {n}" for n in range(count)]
    assert printed == json.dumps(answer, ensure_ascii=False) + os.linesep
