"""What people do to files."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from edad.ledger.refusal import Refusal
from store.faults import Child, assert_sound, notes, shell, sql, stored

NOBODY = 65534


NOT_ON_WINDOWS = [] if os.name == "nt" else ["quoi?mode=memory", "file:x", ":memory:"]


@pytest.mark.parametrize("name", ["n#1", "100%41", "Éloïse 🎲", "l'été à 2", *NOT_ON_WINDOWS])
def test_any_character_may_be_in_the_path(name, game_at, tmp_path):
    (folder := tmp_path / name).mkdir()
    game = game_at(path := folder / f"{name}.edad")
    game("note ici\nlog")
    game.close()
    assert shell(path, "backup", folder / f"{name}-copie.edad")[0] == 0
    assert {file.name for file in tmp_path.rglob("*.edad*")} == {path.name, f"{name}-copie.edad"}
    assert list(tmp_path.iterdir()) == [folder]
    assert notes(folder / f"{name}-copie.edad") == ["ici"]
    assert_sound(path)


def _other_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE stored_events (x)")


@pytest.mark.parametrize(
    "make",
    [Path.touch, lambda path: path.write_text("Liste de courses\n" * 500), _other_database],
    ids=["empty", "text", "database"],
)
def test_a_file_that_is_no_campaign_is_refused_and_left_untouched(make, tmp_path):
    make(path := tmp_path / "faux.edad")
    before = path.read_bytes()
    for words in (["roll", "1d6"], ["log"], ["rebuild"], ["audit"], ["backup", "copie.edad"]):
        status, _, said = shell(path, *words)
        assert status == 1 and "is not an Edad Ledger campaign" in said
    assert "never overwritten" in shell(path, "init", "X")[2]
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("kept", [50, 100, 4096, 10_000])
def test_a_file_that_was_cut_short_is_refused_and_left_untouched(kept, game_at):
    game_at(path := Path("essai.edad")).close()
    path.write_bytes(before := path.read_bytes()[:kept])
    status, _, said = shell(path, "roll", "1d6")
    assert status == 1 and "left as it is" in said
    assert path.read_bytes() == before


@pytest.mark.parametrize("folder_mode", [0o555, 0o777], ids=["folder too", "file alone"])
def test_a_read_only_file_can_still_be_read(game_at, folder_mode):
    readings = (["sheet", "A"], ["log"], ["karma", "statement", "A"], ["audit"], ["status"])
    with tempfile.TemporaryDirectory() as name:
        game = game_at(path := Path(name, "essai.edad"))
        game("karma bonus A audace")
        game.close()
        shutil.copy(path, "témoin.edad")
        # This also loads every module and text that the other user will need.
        expected = [shell("témoin.edad", *words)[:2] for words in readings]
        shell("témoin.edad", "roll", "1d6")
        shell("absent.edad", "log")
        before = path.read_bytes()
        path.chmod(0o444)
        path.parent.chmod(folder_mode)

        def read(tell):
            os.chdir(name)
            if os.geteuid() == 0:
                # No permission stops root.
                os.setgid(NOBODY)
                os.setuid(NOBODY)
            tell([shell(path, *words)[:2] for words in readings])
            tell(shell(path, "roll", "1d6"))

        answers, (status, _, said) = Child(read).rest()
        assert answers == expected
        assert status == 1 and "read-only" in said
        assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("replaced", [False, True])
def test_nothing_is_written_to_a_file_that_is_no_longer_there(game, replaced):
    game("backup copie.edad\nnote une")
    Path(game.location).unlink()
    if replaced:
        Path("copie.edad").rename(game.location)
    with pytest.raises(Refusal) as caught:
        game("note perdue")
    assert caught.value.message.key == "store.moved"


def test_the_log_of_a_vanished_campaign_is_neither_adopted_nor_destroyed():
    (log := Path("neuve.edad-wal")).write_bytes(b"its last entries")
    before = log.read_bytes()
    assert "earlier campaign" in shell("neuve.edad", "init", "Neuve")[2]
    assert log.read_bytes() == before and not Path("neuve.edad").exists()


def test_a_campaign_can_be_made_where_there_are_no_links(game_at, monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    game_at("clé.edad").close()
    assert [file.name for file in tmp_path.iterdir()] == ["clé.edad"]
    assert_sound("clé.edad")


def test_the_oldest_backups_go_first_even_when_the_clock_was_set_back(game_at):
    game = game_at("essai.edad")
    (folder := Path("essai-backups")).mkdir()
    for number in range(1, 12):
        game(f"session start --date 2026-01-{number:02}\nsession end")
        [made] = folder.glob(f"*-session-{number}.edad")
        os.utime(made, (10**9 - number, 10**9 - number))
        made.rename(folder / f"essai-{2050 - number}-01-01-session-{number}.edad")
    assert sorted(int(f.stem.rpartition("-")[2]) for f in folder.iterdir()) == list(range(2, 12))


def test_a_damaged_campaign_is_not_backed_up_over_sound_copies(game_at):
    game = game_at("essai.edad")
    game("session start")
    game.close()
    sound = stored("essai.edad")[4]
    sql("essai.edad", "DROP TRIGGER never_updated")
    damaged = (sound[:70] + ("0" if sound[70] != "0" else "1") + sound[71:]).encode().hex()
    sql("essai.edad", f"UPDATE stored_events SET state = x'{damaged}' WHERE originator_version = 5")
    assert "its backup failed" in game.text("session end")
    assert not list(Path("essai-backups").iterdir())
