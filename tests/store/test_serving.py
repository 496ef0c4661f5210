"""The store under a long-lived server."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

from edad.ledger.refusal import Refusal
from serving import Served, until
from store.faults import assert_sound, notes, stored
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


def test_a_plain_copy_of_the_file_is_whole_once_serve_is_idle(serving):
    site, copies = serving("essai.edad"), count()
    for text in ("une", "deux", "trois"):
        site.type("gm", f"note {text}")

    def copy_is_whole():
        try:
            return notes(shutil.copy("essai.edad", f"{next(copies)}.edad")) == [
                "une",
                "deux",
                "trois",
            ]
        except Refusal:
            # It was taken during the checkpoint itself.
            return False

    until(copy_is_whole)
    assert_sound(shutil.copy("essai.edad", "copie.edad"))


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
