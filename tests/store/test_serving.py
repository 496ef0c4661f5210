"""The store under a long-lived server."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from serving import Served, until
from store.faults import assert_sound, notes, shell, stored
from support import edad


@pytest.fixture
def serving(game_at, tmp_path, monkeypatch):
    monkeypatch.setenv("EDAD_LINKS", str(tmp_path / "links"))
    started = []

    def start(location):
        game_at(location).close()
        started.append(Served(location))
        return started[-1]

    yield start
    for served in started:
        served.stop()


def test_a_plain_copy_of_the_file_is_whole_as_soon_as_serve_has_answered(serving):
    site = serving("essai.edad")
    for text in ("une", "deux", "trois"):
        site.type("gm", f"note {text}")
    assert notes(shutil.copy("essai.edad", "copie.edad")) == ["une", "deux", "trois"]
    assert_sound("copie.edad")


def test_serve_follows_a_longer_file_and_saves_its_campaign_from_a_different_one(serving):
    site = serving("essai.edad")
    shutil.copy("essai.edad", "autre.edad")
    site.type("gm", "note ici")
    shell(shutil.copy("essai.edad", "suite.edad"), "note", "suite")
    Path("suite.edad").replace("essai.edad")
    assert "refused" not in site.type("gm", "note encore")
    shell("autre.edad", "note", "ailleurs")
    shutil.copyfile("autre.edad", "essai.edad")
    assert "merge" in site.type("gm", "note perdue")
    [saved] = Path().glob("*conflicted copy*")
    assert notes(saved) == ["ici", "suite", "encore"]
    assert Path("essai.edad").read_bytes() == Path("autre.edad").read_bytes()


def test_a_backup_is_sound_while_serve_is_busy(place, serving, tmp_path):
    site, done, acknowledged = serving(place), Event(), []

    def play():
        while not done.is_set():
            assert "refused" not in site.type("gm", f"note n{len(acknowledged)}")
            acknowledged.append(f"n{len(acknowledged)}")

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            until(lambda: len(acknowledged) > 2)
            before = list(acknowledged)
            assert edad("-c", place, "backup", "copie.edad", cwd=tmp_path).returncode == 0
        finally:
            done.set()
        playing.result()
    copied = stored("copie.edad")
    assert notes("copie.edad")[: len(before)] == before
    assert copied == stored(place)[: len(copied)]
    assert_sound("copie.edad")


def test_serve_outlasts_a_restart_of_the_server_and_shows_no_password(cluster, serving):
    site = serving(url := cluster.url())
    site.type("gm", "note avant")
    cluster.stop()
    cluster.start()
    assert "refused" not in site.type("gm", "note après")
    assert "après" in site.type("gm", "log")
    assert notes(url) == ["avant", "après"]
    assert "s3same" not in site.get("gm").text + site.type("gm", "status")
