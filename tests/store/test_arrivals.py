"""A synchronised folder: files arrive, and go, while the campaign is open."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from edad.ledger.campaign import Campaign
from edad.ledger.refusal import Refusal
from edad.ledger.store.connections import uri_of
from edad.ledger.store.rows import stored_rows
from store.faults import Child, assert_sound, notes, shell, sql, stored
from support import Game

HERE, THERE = Path("essai.edad"), Path("ailleurs")


@pytest.fixture(params=[os.replace, shutil.copyfile], ids=["renamed over", "copied in place"])
def arrive(request):
    return lambda: request.param(THERE, HERE)


@pytest.fixture
def playing(game_at):
    game = game_at(HERE)
    game("note commune")
    game.campaign.keep_spare()
    return game


def elsewhere(*texts):
    shutil.copy(HERE, THERE)
    for text in texts:
        assert shell(THERE, "note", text)[0] == 0
    return THERE.read_bytes()


def saved():
    [file] = Path().glob("*conflicted copy*")
    assert_sound(file)
    return file


def folder():
    return {file.name: file.read_bytes() for file in Path().iterdir()}


def refusal_of(work):
    with pytest.raises(Refusal) as caught:
        work()
    return caught.value.message.key


def test_between_entries_the_one_file_is_the_whole_campaign(playing):
    playing("note une\nlog\nnote deux")
    assert list(folder()) == [HERE.name]
    assert notes(shutil.copy(HERE, THERE)) == ["commune", "une", "deux"]


def test_a_file_that_only_adds_entries_is_followed(playing, arrive):
    playing("log")
    elsewhere(*(added := [f"n{n}" for n in range(30)]))
    arrive()
    playing("note suite")
    assert "n29" in playing.text("log")
    assert notes(HERE) == ["commune", *added, "suite"] and not list(Path().glob("*copy*"))
    assert_sound(HERE)


@pytest.mark.parametrize("added", [0, 1, 30])
def test_a_file_that_lacks_entries_is_unharmed_and_they_are_saved(playing, arrive, added):
    arriving = elsewhere(*["autre"] * added)
    playing("note seule")
    ours = stored(HERE)
    arrive()
    for line in ("note perdue", "log", "karma statement A"):
        assert refusal_of(lambda line=line: playing(line)) == "store.replaced"
    playing.close()
    assert HERE.read_bytes() == arriving and stored(saved()) == ours


def test_a_file_that_arrives_during_a_command_takes_neither_entry_nor_table(playing, arrive):
    arriving = elsewhere("autre")
    playing("note seule")

    def work():
        playing("note perdue")
        arrive()
        assert refusal_of(lambda: playing("karma statement A"))
        assert not playing.campaign.database.cache([("CREATE TABLE more (x)", ())])

    assert refusal_of(lambda: playing.campaign.batch(work)) == "store.replaced"
    assert HERE.read_bytes() == arriving and notes(saved()) == ["commune", "seule"]


def test_a_campaign_that_is_deleted_while_open_is_saved(playing):
    playing("note seule")
    HERE.unlink()
    assert refusal_of(lambda: playing("note perdue")) == "store.deleted"
    assert notes(saved()) == ["commune", "seule"] and not HERE.exists()


def test_a_file_that_is_half_copied_is_waited_for(playing):
    whole = elsewhere("autre")
    for length in (0, 5000, len(whole) - 4096):
        HERE.write_bytes(whole[:length])
        assert refusal_of(lambda: playing("note perdue")) == "store.replaced"
        assert HERE.read_bytes() == whole[:length]
    HERE.write_bytes(whole)
    playing("note suite")
    assert notes(HERE) == ["commune", "autre", "suite"] and not list(Path().glob("*copy*"))


def test_a_prompt_that_is_left_says_where_its_entries_are_saved(game_at, arrive):
    game_at(HERE).close()
    arriving = elsewhere("autre")
    command = [sys.executable, "-u", "-m", "edad.cli", "-c", HERE, "--lang", "en", "play"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as prompt:
        print("note seule", file=prompt.stdin, flush=True)
        assert prompt.stdout.readline()
        arrive()
        said = prompt.communicate()[1]
    assert f'merge "{saved().absolute()}"' in said
    assert HERE.read_bytes() == arriving and notes(saved()) == ["seule"]


def test_a_reading_leaves_the_file_as_it_is(game_at):
    game = game_at(HERE)
    game("karma bonus A audace")
    game.close()
    before = folder()
    for line in ("status", "log", "karma statement A", "stats", "audit"):
        assert shell(HERE, *line.split())[0] == 0
    assert folder() == before


def test_a_long_reader_locks_no_writer_out(playing):
    rows = stored_rows(playing.campaign.database)
    next(rows)
    with closing(sqlite3.connect(HERE, timeout=0)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
    assert len(list(rows)) == playing.campaign.stream.head - 1


def _as_an_older_release_left_it(game_at, killed):
    game_at(HERE).close()
    sql(HERE, "PRAGMA journal_mode = WAL")

    def record(tell):
        with closing(sqlite3.connect(HERE)) as holding:
            holding.execute("SELECT COUNT(*) FROM stored_events").fetchall()
            Game(HERE, new=False)("note ancienne")
            if killed:
                os._exit(0)

    Child(record).rest()
    assert Path(f"{HERE}-wal").exists() == killed


@pytest.mark.parametrize("killed", [False, True], ids=["closed", "with its log"])
def test_a_file_in_wal_mode_opens_whole_and_leaves_it_with_its_next_entry(game_at, killed):
    _as_an_older_release_left_it(game_at, killed)
    before = folder()
    with Campaign.open(HERE, read_only=True) as campaign:
        assert any("ancienne" in record.body for record in campaign.stream.forward())
    assert folder() == before
    game_at(HERE, new=False)("note neuve")
    assert list(folder()) == [HERE.name] and sql(HERE, "PRAGMA journal_mode") == [("delete",)]
    assert notes(HERE) == ["ancienne", "neuve"]


def test_a_file_that_arrives_over_one_in_wal_mode_is_followed(game_at, arrive):
    _as_an_older_release_left_it(game_at, killed=False)
    elsewhere("autre")
    game = game_at(HERE, new=False)
    game("log")
    arrive()
    game("note neuve")
    assert notes(HERE) == ["ancienne", "autre", "neuve"]
    assert_sound(HERE)


def test_the_log_of_an_older_file_is_not_played_into_one_that_arrives(game_at, arrive):
    game_at(THERE).close()
    _as_an_older_release_left_it(game_at, killed=True)
    arrive()
    before = folder()
    assert refusal_of(lambda: Campaign.open(HERE)) == "store.stray-log"
    assert folder() == before


def test_a_network_share_gives_a_uri_that_sqlite_takes(tmp_path):
    share = PureWindowsPath(r"\\nas\jeux\été.edad")
    assert uri_of(share, "mode=rw") == "file:////nas/jeux/%C3%A9t%C3%A9.edad?mode=rw"
    # Elsewhere than on Windows, such a URI names a folder at the root.
    folder = Path(os.environ.get("EDAD_TEST_SHARE") or f"/{tmp_path}", os.urandom(4).hex())
    folder.mkdir()
    sqlite3.connect(uri_of(PureWindowsPath(f"{folder}/vide"), "mode=rwc"), uri=True).close()
    for words in (["init", "Été"], ["note", "ici"], ["log"], ["backup", folder / "copie"]):
        assert shell(folder / "été.edad", *words)[0] == 0
    assert (notes(folder / "copie"), (folder / "vide").exists()) == (["ici"], True)
