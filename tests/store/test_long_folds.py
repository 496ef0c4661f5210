"""A fold from the first event leaves snapshots on its way, and checks all that it passes."""

from collections import Counter

import pytest
from sqlalchemy import select

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.store.snapshots import KEPT_EVERY, dump_state
from edad.projections.tables.rows import batches
from edad.projections.tables.store import read_tables
from edad.projections.tables.stretches import STRETCH, shared_batches
from store.faults import assert_sound, shell, sql

SCENE = """
    note la porte grince
    karma gamble A 1d4
    test A sword --dc 15 --dice 3
    karma reroll A
    karma bonus A de trop
    undo
    give A or 2
"""


@pytest.fixture
def played(game_at):
    def play(place):
        game = game_at(place)
        game.campaign.batch(lambda: game(SCENE * 2))
        # It changes nothing until it is corrected.
        blow = game("damage A 1d6-1 --dice 1")["entry"]
        game(f"correct {blow} --dice 4 --reason coquille")
        game.campaign.batch(lambda: game(SCENE * 2))
        return game

    return play


def test_it_gives_the_state_that_play_led_to_and_leaves_sound_snapshots(place, played):
    game = played(place)
    campaign = game.campaign
    campaign.batch(lambda: game("karma gamble A 1d2\n" * (KEPT_EVERY // 4) + SCENE * 6))
    live = [dump_state(campaign.state(viewer)) for viewer in (GM, TABLE)]
    campaign.forget()
    assert [dump_state(campaign.state(viewer)) for viewer in (GM, TABLE)] == live
    assert campaign.state().named("A").wounds == 3
    kept = [at for (at,) in sql(place, "SELECT position FROM snapshots WHERE kept = 1")]
    assert {campaign.stream.at(at).kind for at in kept} == {"entry.recorded"}
    assert_sound(place)


def test_a_rebuild_in_stretches_gives_the_rows_of_one_reading_and_the_snapshots(place, played):
    game = played(place)
    campaign, stream = game.campaign, game.campaign.stream

    def play_past_a_stretch():
        while stream.head < STRETCH - 100:
            game("karma gamble A 1d2\n" * 10)
        game(SCENE * 20)

    campaign.batch(play_past_a_stretch)
    assert len(list(shared_batches(stream, 0))) == 2
    campaign.forget()
    tables = read_tables(campaign)
    tables.rebuild()
    [(_, whole)] = batches(stream, 0, stream.head, stream.head)
    for table, rows in whole.items():
        assert Counter(map(tuple, tables.rows(select(table)))) == Counter(rows)
    kept = Counter(
        viewer for (viewer,) in sql(place, "SELECT viewer FROM snapshots WHERE kept = 1")
    )
    assert kept[GM] == kept[TABLE] == 2


def _altered(game, change):
    game.close()
    for statement in ("DELETE FROM snapshots", "DROP TRIGGER never_updated", change):
        sql(game.location, statement)
    return shell(game.location, "sheet", "A", "--json")


def test_a_damaged_record_is_refused_though_it_changes_no_state(played):
    game = played("essai.edad")
    [(position,)] = sql(
        game.location,
        "SELECT MIN(originator_version) FROM stored_events"
        " WHERE topic = 'story.note-written.v1' AND originator_version > 40",
    )
    forged = "CAST(replace(CAST(state AS TEXT), 'grince', 'claque') AS BLOB)"
    change = f"UPDATE stored_events SET state = {forged} WHERE originator_version = {position}"
    status, _, said = _altered(game, change)
    assert status == 1 and "damaged" in said and str(position) in said


@pytest.mark.parametrize("topic", ["'story.note-written.v1'", "'autre'", "NULL", "x'ff'"])
def test_a_wrong_topic_hides_no_record(played, topic):
    game = played("essai.edad")
    sound = shell(game.location, "sheet", "A", "--json")
    change = f"UPDATE stored_events SET topic = {topic} WHERE topic = 'karma.moved.v1'"
    assert _altered(game, change) == sound
