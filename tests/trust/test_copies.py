from contextlib import closing
from pathlib import Path

import pytest

from forgery import played, reword
from support import Game, edad


def stored(game):
    return [record.stored for record in game.campaign.stream.forward()]


def opened(file):
    return closing(Game(Path(file).absolute(), new=False))


def test_a_restored_campaign_has_the_same_hashes_and_plays_on(game):
    seal = played(game)
    game("karma reroll A --force late\nundo\nexport -o all.jsonl")
    (elsewhere := Path("elsewhere")).mkdir()
    assert edad("restore", "../all.jsonl", cwd=elsewhere).returncode == 0
    with opened("elsewhere/Essai.edad") as copy:
        assert stored(copy) == stored(game)
        assert copy(f"note on we go\naudit --seal {seal}")["ok"]


@pytest.mark.parametrize("command", ["restore all.jsonl", "fork"])
def test_nothing_is_ever_overwritten(game, command):
    game("export -o all.jsonl")
    Path("taken.edad").write_text("mine")
    game.refuses(f"{command} taken.edad", "store.exists")
    game.refuses(f"{command} {game.location}", "store.exists")
    assert Path("taken.edad").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "cause"),
    [("--as table", "audit.restore-not-gms"), ("--session 1", "audit.restore-partial")],
)
def test_only_the_gms_whole_export_is_restored(game, options, cause):
    played(game)
    game(f"export {options} -o part.jsonl")
    game.refuses("restore part.jsonl new", cause)


def test_a_damaged_export_restores_nothing(game):
    played(game)
    text = game("export --format jsonl")["text"]
    lines = text.split("\n")
    for damaged in (
        text.replace("ferryman", "innkeeper"),
        text[:-200],
        "\n".join(lines[:-3]),
        "\n".join([*lines[:-3], lines[-1]]),
        "\n".join([*lines[:-2], f'{{"end": {{"events": {len(lines) - 3}}}}}']),
        "\n".join([lines[0], '{"end": {"events": 0}}']),
        f"{text}\n{text}",
    ):
        Path("bad.jsonl").write_text(damaged, "utf-8")
        game.refuses("restore bad.jsonl new", "audit.restore-flawed")
        assert not list(Path().glob("*new*"))


def test_an_export_of_a_newer_format_is_refused_by_name(game):
    text = game("export --format jsonl")["text"]
    Path("new.jsonl").write_text(text.replace('"edad": 1', '"edad": 99'), "utf-8")
    game.refuses("restore new.jsonl new", "store.newer", found=99)


def test_a_fork_is_the_campaign_as_it_stood_and_goes_its_own_way(game):
    played(game)
    game("undo 5")
    whole = stored(game)
    assert game("fork other --at 5")["entry"] == "5"
    with opened("other.edad") as other:
        assert stored(other) == whole[: len(stored(other))]
        assert other("log") == game("log --at 5")
        assert other("note another way")["entry"] == "6"
        assert other("audit")["ok"]
    assert stored(game) == whole


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("99", "entry.unknown"), ("4b", "entry.unknown"), ("nonsense", "entry.not-a-number")],
)
def test_a_fork_at_no_entry_makes_no_file(game, entry, cause):
    played(game)
    assert entry in game.refuses(f"fork other --at {entry}", cause).message.values.values()
    assert not list(Path().glob("*other*"))


@pytest.mark.parametrize(("text", "sound"), [("bridge", "4a"), ('{"entry":"8"', "7")])
def test_a_fork_saves_the_whole_entries_before_the_damage(game, text, sound):
    played(game)
    reword(game, text, "???")
    saved = game("fork saved")
    assert saved["entry"] == sound
    assert "only the sound part" in saved["warnings"][0]
    with opened("saved.edad") as copy:
        assert copy("audit")["ok"]
    assert "sound part" in edad("-c", game.location, "fork", "x", "--at", 8, cwd=".").stderr


@pytest.mark.parametrize("name", ["Brumeval v1.2", "St. Malo"])
def test_a_dot_in_a_copys_name_does_not_cost_it_the_suffix_of_a_campaign(game, name):
    assert game(f'fork "{name}"')["file"] == f"{name}.edad"
