import sqlite3
from contextlib import closing

import psycopg
import pytest

from edad.ledger.campaign import Campaign
from edad.ledger.store.database import Conflict
from edad.ledger.store.location import open_database
from edad.ledger.store.record import Record
from store.faults import assert_sound, notes, shell, sql, stored
from support import refusing


def test_what_was_recorded_is_there_on_reopening(place, game_at):
    game = game_at(place)
    game('note 100 % sûr ? l\'été, "dit-il"\nkarma bonus A bravoure')
    sheet = game("sheet A")
    game.reopen()
    assert game("sheet A") == sheet
    assert "100 % sûr ?" in game.text("log")
    assert_sound(place)


def test_init_never_overwrites(place, game_at):
    game_at(place).close()
    before = stored(place)
    status, _, said = shell(place, "init", "Autre")
    assert status == 1 and "never overwritten" in said
    assert stored(place) == before


def test_of_two_that_found_one_campaign_at_once_the_second_is_refused(place, game_at):
    late = game_at(place, new=False)
    late.context.create("Tard")
    game_at(place).close()
    before = stored(place)
    with refusing("store.exists"):
        late("init Tard")
    assert stored(place) == before


@pytest.mark.parametrize("words", [["roll", "1d6"], ["log"], ["init", "X", "--system", "none"]])
def test_nothing_makes_a_campaign_by_accident(place, words):
    assert shell(place, *words)[0] == 1
    open_database(place, new=True).close()


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE stored_events SET topic = 'x' WHERE originator_version = 2",
        "DELETE FROM stored_events WHERE originator_version > 2",
        "INSERT INTO stored_events VALUES ('campaign', 9999, 'x', 'x')",
        "INSERT INTO stored_events VALUES ('campaign', 2, 'x', 'x')"
        " ON CONFLICT (originator_id, originator_version) DO UPDATE SET topic = 'x'",
        "wipe",
    ],
)
def test_the_database_itself_refuses_all_but_appending(place, game_at, statement):
    game_at(place).close()
    before = stored(place)
    if statement == "wipe":
        replace = "INSERT OR REPLACE INTO stored_events VALUES ('campaign', 2, 'x', 'x')"
        statement = replace if place.endswith(".edad") else "TRUNCATE stored_events"
    with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
        sql(place, statement)
    assert stored(place) == before


def test_a_taken_position_is_a_conflict_and_stores_none_of_the_records(place, game_at):
    game = game_at(place)
    last = game.campaign.stream.last
    game("note premier")
    records = [last]
    for _ in range(10):
        records.append(Record.following(records[-1], last.body))
    before = stored(place)
    with closing(open_database(place)) as database, pytest.raises(Conflict):
        database.append(records[1:])
    assert stored(place) == before


def test_a_writer_who_is_overtaken_decides_again(place, game_at):
    game, other = game_at(place), game_at(place, new=False)
    overtaking = ["note second"]

    def work():
        game("note premier")
        while overtaking:
            other(overtaking.pop())

    game.campaign.batch(work)
    assert notes(place) == ["second", "premier"]


def test_a_script_reads_its_own_entries_and_a_dry_run_keeps_none(place, game_at, tmp_path):
    game = game_at(place)
    (tmp_path / "s.txt").write_text("karma bonus A audace\nkarma statement A\nlog\n")
    assert game.text("run s.txt --dry-run").count("audace") == 3
    assert "audace" not in game.text("karma statement A")
    assert_sound(place)


def test_stray_variables_change_nothing(place, game_at, monkeypatch):
    stray = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": ":memory:",
        "POSTGRES_SCHEMA": "public",
        "POSTGRES_DBNAME": "postgres",
        "CREATE_TABLE": "no",
        "COMPRESSOR_TOPIC": "zlib",
        "ORIGINATOR_ID_TYPE": "uuid",
        "PGOPTIONS": "-c search_path=public",
        "PGCLIENTENCODING": "LATIN1",
    }
    with monkeypatch.context() as patch:
        for name, value in stray.items():
            patch.setenv(name, value)
        game = game_at(place)
        game("note cœur 🎲\nkarma bonus A cœur 🎲\nlog")
        game.close()
    assert notes(place) == ["cœur 🎲"]
    assert sql(place, "SELECT COUNT(*) FROM snapshots") != [(0,)]
    assert_sound(place)


def test_order_is_the_sequence_even_when_the_clock_is_set_back(place, game_at):
    game = game_at(place)
    for year in (2031, 1999, 2010):
        game.campaign.clock = lambda year=year: f"{year}-01-01T00:00:00Z"
        game(f"karma bonus A an-{year}")
    game("undo")
    for reading in ("log", "karma statement A"):
        shown = game.text(reading)
        assert shown.index("an-2031") < shown.index("an-1999")
    assert "an-2010" not in game.text("karma statement A")
    assert_sound(place)


def test_a_newer_format_is_refused_and_left_untouched(place, game):
    first = game.campaign.stream.at(1)
    newer = Record.following(None, first.body.replace('"format":1', '"format":2'))
    with closing(open_database(place, new=True)) as database:
        database.create([newer])
    for words in (["roll", "1d6"], ["log"], ["rebuild"]):
        status, _, said = shell(place, *words)
        assert status == 1 and "newer version" in said
    with refusing("store.newer", found=2):
        Campaign.open(place)
    assert sql(place, "SELECT COUNT(*) FROM stored_events") == [(1,)]
