"""A process that dies, or a database that fails, at any moment."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import Engine, event

from edad.ledger.campaign import Campaign
from edad.ledger.store import connections
from edad.ledger.store.location import open_database
from store.faults import Child, assert_sound, notes, shell, stored
from support import Game, refusing

KILLED = -signal.SIGKILL
BLOW = """fight start --side nous=A --side eux=X --order A,X
fight act A attack X --dice 2,5
fight next"""
REROLL = ("karma", "reroll", "A", "--dice", "19,5")


def test_a_writer_killed_at_random_moments_loses_no_acknowledged_entry(place, game_at):
    game = game_at(place)
    game("note prêt\nkarma bonus A prêt\nlog")
    karma = game("sheet A")["karma"]
    game.close()

    def write(life, tell):
        own = Game(place, new=False)
        for turn in count():
            own.campaign.batch(partial(own, f"note {life}-{turn}\nkarma bonus A tenu"))
            tell(f"{life}-{turn}")
            # Closing writes snapshots and moves the log into the file, which can be cut too.
            if turn % 2 and place.endswith(".edad"):
                own.reopen()

    chance, acknowledged, in_doubt = random.Random(9), [], set()
    for life in range(200 if place.endswith(".edad") else 25):
        child = Child(partial(write, life))
        told = [child.hear()]
        time.sleep(chance.uniform(0, 0.02))
        child.process.kill()
        told += child.rest(KILLED)
        acknowledged += told
        in_doubt.add(f"{life}-{len(told)}")
    written = notes(place)[1:]
    assert [text for text in written if text not in in_doubt] == acknowledged
    assert len(set(written)) == len(written)
    assert game("sheet A")["karma"] == karma + len(written)
    assert_sound(place)


def test_an_init_that_is_killed_leaves_a_whole_campaign_or_none(tmp_path):
    """It is killed at each successive SQL statement, and on either side of the file's naming."""
    connect, link, outcomes = connections.connect, os.link, set()

    def found(fatal, tell):
        steps = count()

        def step(*_):
            if next(steps) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)

        def watched(uri):
            (connection := connect(uri)).set_trace_callback(step)
            return connection

        connections.connect = watched
        os.link = lambda *paths: (step(), link(*paths), step())
        tell(shell("neuve.edad", "init", "Neuve")[0])

    shell("chaude.edad", "init", "Chaude")
    Path("chaude.edad").unlink()
    for fatal in count():
        finished = Child(partial(found, fatal)).rest(0, KILLED)
        outcomes.add(made := Path("neuve.edad").exists())
        assert shell("neuve.edad", *(["roll", "1d6"] if made else ["init", "Neuve"]))[0] == 0
        assert made or [file.name for file in tmp_path.iterdir()] == ["neuve.edad"]
        assert_sound("neuve.edad")
        Path("neuve.edad").unlink()
        if finished:
            break
    assert outcomes == {True, False}


def test_a_copy_that_is_cut_short_leaves_nothing(place, game):
    def records():
        yield from game.campaign.stream.forward()
        raise KeyboardInterrupt

    with closing(open_database(place, new=True)) as database, pytest.raises(KeyboardInterrupt):
        database.create(records())
    assert not list(Path().glob("*.part"))
    assert shell(place, "init", "Essai")[0] == 0


def test_ctrl_c_at_random_moments_leaves_the_campaign_sound_and_usable(place, game_at):
    game = game_at(place)
    karma = game("sheet A")["karma"]
    game("log")
    game.close()

    def play(tell):
        own, chance = Game(place, new=False), random.Random(3)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for turn in range(60):
            with suppress(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, chance.uniform(0.0001, 0.006))
                own.campaign.batch(partial(own, f"note coupée-{turn}\nkarma bonus A tenu"))
                own("rebuild" if turn % 2 else "status")
                signal.setitimer(signal.ITIMER_REAL, 0)
            own.campaign.batch(partial(own, f"note entière-{turn}\nkarma bonus A tenu"))
        tell(own("sheet A")["karma"])
        own.close()

    [seen] = Child(play).rest()
    written = notes(place)
    assert sum(text.startswith("entière") for text in written) == 60
    assert seen == game("sheet A")["karma"] == karma + len(set(written))
    assert_sound(place)


def test_ctrl_c_after_any_statement_of_the_read_tables_leaves_no_lock(game):
    game("character add A --player Anne\nroll 1d6 --by A\nstats")

    def interrupt(*_):
        if next(left) == 0:
            raise KeyboardInterrupt

    for fatal in count():
        game("roll 1d6 --by A")
        game.reopen()
        game("note so that the tables may be written to")
        left = count(fatal, -1)
        event.listen(Engine, "after_cursor_execute", interrupt)
        try:
            game("stats")
            break
        except KeyboardInterrupt:
            # While it is handled, the interrupt keeps the cursor alive.
            with closing(sqlite3.connect(game.location, timeout=0)) as other:
                other.execute("BEGIN EXCLUSIVE")
        finally:
            event.remove(Engine, "after_cursor_execute", interrupt)
    assert fatal > 20


def _assert_whole_or_absent(location, status, before, expected):
    """An entry that was acknowledged is there, and one that was refused is not."""
    with Campaign.open(location) as campaign:
        assert campaign.stream.head == (expected[0] if status == 0 else before[0])
        assert campaign.state() == (expected[1] if status == 0 else before[1])
    assert shell(location, "audit", "--quick")[0] == 0


def _before_and_after(game_at, words):
    game = game_at("avant.edad")
    game(BLOW)
    game.close()
    shutil.copy("avant.edad", "après.edad")
    assert shell("après.edad", *words)[0] == 0
    for name in ("avant.edad", "après.edad"):
        with Campaign.open(name) as campaign:
            yield campaign.stream.head, campaign.state()


@pytest.mark.parametrize("words", [REROLL, ["undo"]], ids=["reroll", "undo"])
def test_a_failure_at_each_statement_leaves_an_entry_whole_or_absent(game_at, monkeypatch, words):
    before, after = _before_and_after(game_at, words)
    connect, statuses = connections.connect, set()
    for fatal in count(1):
        begun = []

        def failing(uri, begun=begun, fatal=fatal):
            connection = connect(uri)
            connection.set_trace_callback(begun.append)
            connection.set_progress_handler(lambda: len(begun) == fatal, 1)
            return connection

        shutil.copy("avant.edad", "essai.edad")
        with monkeypatch.context() as patch:
            patch.setattr(connections, "connect", failing)
            status = shell("essai.edad", *words)[0]
        _assert_whole_or_absent("essai.edad", status, before, after)
        statuses.add(status)
        if len(begun) < fatal:
            break
    assert statuses == {0, 1} and fatal > 20


@pytest.mark.parametrize("answered", [False, True], ids=["before", "after"])
def test_a_connection_lost_at_each_statement_of_a_reroll_records_it_once(
    cluster, game_at, monkeypatch, answered
):
    before, after = _before_and_after(game_at, REROLL)
    execute, recovered = psycopg.Cursor.execute, 0
    # The recorder's pause between attempts.
    monkeypatch.setattr("eventsourcing.utils.sleep", lambda _: None)
    for fatal in count(1):
        begun = []

        def failing(cursor, *arguments, begun=begun, fatal=fatal, **more):
            begun.append(arguments)
            if len(begun) == fatal:
                if answered:
                    execute(cursor, *arguments, **more)
                cursor.connection.close()
                raise psycopg.OperationalError("connection lost")
            return execute(cursor, *arguments, **more)

        url = cluster.url()
        assert shell("avant.edad", "backup", url)[0] == 0
        with monkeypatch.context() as patch:
            patch.setattr(psycopg.Cursor, "execute", failing)
            status = shell(url, *REROLL)[0]
        _assert_whole_or_absent(url, status, before, after)
        recovered += status == 0
        if len(begun) < fatal:
            break
    assert recovered > 10


def test_a_full_disk_refuses_the_entry_and_can_still_be_read(game_at):
    game_at("essai.edad").close()

    def fill(tell):
        # Python would leave its own cached modules cut short.
        sys.dont_write_bytecode = True
        _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
        # No file may grow past this, which the operating system itself enforces.
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, most))
        own = Game("essai.edad", new=False)
        with refusing("store.failed"):
            for turn in count():
                own(f"note {turn}-{'x' * 5000}")
                tell(turn)
        assert "Anne" in own.text("log")
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))
        own("note place")
        own.close()
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, most))
        assert "Check the disk" in shell("essai.edad", "roll", "1d6")[2]
        assert "place" in shell("essai.edad", "log")[1]
        assert shell("essai.edad", "backup", "copie.edad")[0] == 1
        assert shell("neuve.edad", "init", "Neuve")[0] == 1

    acknowledged = Child(fill).rest()
    written = [text.partition("-")[0] for text in notes("essai.edad")]
    assert acknowledged and written == [*map(str, acknowledged), "place"]
    assert [file.name for file in Path().iterdir()] == ["essai.edad"]
    assert_sound("essai.edad")


def test_a_file_that_can_grow_no_more_says_that_the_disk_is_full(game, monkeypatch):
    def limited(uri, connect=connections.connect):
        (connection := connect(uri)).execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(connections, "connect", limited)
    before = stored(game.location)
    game.refuses(f"note {'x' * 19_000}", "store.full")
    assert stored(game.location) == before
