"""A long fold builds nothing for the records that change no state, and nobody can tell."""

import pytest

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.entries import timeline
from edad.ledger.entries.events import STRIKING
from edad.ledger.store import snapshots, stream
from edad.ledger.store.snapshots import dump_state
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
def played(game_at, monkeypatch):
    def play(place):
        game = game_at(place)
        game.campaign.batch(lambda: game(SCENE * 8))
        blow = game("damage A 1d6-1 --dice 1")["entry"]
        game(f"correct {blow} --dice 4 --reason coquille")
        game.campaign.batch(lambda: game(SCENE * 12))
        return game

    monkeypatch.setattr(stream, "_LARGEST_PAGE", 40)
    monkeypatch.setattr(timeline, "_PAGE_END", 4)
    monkeypatch.setattr(timeline, "STRETCHES", (16,))
    for module in (timeline, snapshots):
        monkeypatch.setattr(module, "KEPT_EVERY", 60)
    return play


def test_it_gives_the_state_that_play_led_to_and_leaves_sound_snapshots(place, played):
    campaign = played(place).campaign
    live = [dump_state(campaign.state(viewer)) for viewer in (GM, TABLE)]
    campaign.forget()
    assert [dump_state(campaign.state(viewer)) for viewer in (GM, TABLE)] == live
    assert campaign.state().named("A").wounds == 3
    kept = [at for (at,) in sql(place, "SELECT position FROM snapshots WHERE kept = 1")]
    assert {campaign.stream.at(at).type for at in kept} == {"entry.recorded.v1"}
    assert_sound(place)


def test_a_new_outcome_is_folded_though_the_old_one_changed_nothing(played):
    campaign = played("essai.edad").campaign
    head, corrections = campaign.stream.head, timeline.Corrections()
    corrections.read(campaign.stream.of_kinds(STRIKING, 0, head), GM)
    met = [last.entry for last, _ in campaign.timeline.standing(0, head, corrections, sift=True)]
    assert len(corrections.restated) == 21 and set(corrections.restated) <= set(met)
    assert len(met) < len(list(campaign.timeline.standing(0, head, corrections)))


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
        " WHERE topic = 'story.note-written.v1' AND originator_version > 80",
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
