import os
import re
import sqlite3
from functools import partial
from pathlib import Path
from random import Random

import pytest

from edad.ledger.store.record import Record
from edad.ledger.store.rows import row_of
from edad.ledger.store.snapshots import copy_state
from edad.projections.tables.checksums import add_to_checksums
from edad.projections.tables.engines import engine_for
from edad.projections.tables.schema import movements
from edad.projections.trust.chains import check_chains
from forgery import played, reword, rows_of, span, unguarded
from random_play import CAST_SYSTEMS, RandomPlayer, cast
from support import edad, refusing


def first_problem(game, options=""):
    found = game(f"audit {options}")
    assert not found["ok"]
    assert game.text(f"audit {options} --lang fr") != game.text(f"audit {options}")
    return found["problems"][0]["entry"], found["problems"][0]["message"]


def test_a_sound_campaign_passes_and_the_audit_records_nothing(game):
    seal = played(game)
    before = game("status")
    for options in ("", "--quick", f"--seal {seal}", f"--quick --seal {seal}"):
        found = game(f"audit {options}")
        assert (found["ok"], found["entries"], found["problems"]) == (True, 10, [])
        assert found["seals"] == [seal]
    assert game("status") == before


@pytest.mark.parametrize(
    ("old", "new", "entry"),
    [
        ('"face":17', '"face":20', "4"),
        ("ferryman", "innkeeper", "4a"),
        ("this ring", "that ring", "5-Anne-a"),
        ("next week", "next year", "8"),
        ('"name":"Essai"', '"name":"Autre"', "1"),
        ('"entry":"5","audience":"table"', '"entry":"5","audience":"gm"', "5"),
    ],
)
def test_it_names_an_altered_entry(game, old, new, entry):
    played(game)
    reword(game, old, new)
    for options in ("", "--quick"):
        named, message = first_problem(game, options)
        assert named == entry
        assert "altered" in message


@pytest.mark.parametrize("renumbered", [True, False])
@pytest.mark.parametrize(("dropped", "named"), [("4", "4"), ("6", "6"), ("1", "1"), ("4a", "5")])
def test_it_names_a_dropped_entry(game, dropped, named, renumbered):
    played(game)
    with rows_of(game) as rows:
        gone = span(rows, dropped)
        if renumbered:
            del rows[gone]
    if not renumbered:
        with unguarded(game) as file:
            stretch = "originator_version > ? AND originator_version <= ?"
            file.execute(f"DELETE FROM stored_events WHERE {stretch}", (gone.start, gone.stop))
    entry, message = first_problem(game)
    assert entry == named
    assert "dropped" in message


def test_it_names_a_moved_entry(game):
    played(game)
    with rows_of(game) as rows:
        five, six = span(rows, "5"), span(rows, "6")
        rows[five], rows[six] = rows[six], rows[five]
    assert first_problem(game) == ("5", "This entry was moved: entry 6 stands in its place.")


@pytest.mark.parametrize("forgery", ["copied", "unchained", "chained"])
def test_it_names_an_inserted_entry(game, forgery):
    played(game)
    with rows_of(game) as rows:
        place = span(rows, "4a")
        last, forged = Record(1, rows[place.stop - 1][1]), []
        for topic, state in rows[place]:
            state = state if forgery == "copied" else state.replace('"4a"', '"4b"')
            if forgery == "chained":
                state = (last := Record.following(last, state[130:])).stored
            forged.append([topic, state])
        rows[place.stop : place.stop] = forged
    entry, message = first_problem(game)
    assert entry == ("4a" if forgery == "copied" else "4b")
    assert "inserted" in message
    assert game("fork saved")["entry"] == "4a"


def test_any_one_byte_that_is_changed_is_found_in_its_entry(game):
    game("roll 1d20\nnote hush --secret\nnote aloud")
    records, random = list(game.campaign.stream.forward()), Random(1)
    for index, record in enumerate(records):
        rows = list(map(row_of, records))
        position, topic, state = rows[index]
        for at, byte in enumerate(state):
            changed = bytes([byte ^ random.choice([1, 8, random.randint(1, 255)])])
            rows[index] = (position, topic, state[:at] + changed + state[at + 1 :])
            broken = check_chains(partial(lambda rows, after: iter(rows[after:]), rows)).broken
            assert (broken.entry, broken.message.key) == (record.entry, "audit.altered"), at


def test_only_a_seal_shows_a_cut_tail(game):
    seal = played(game)
    with rows_of(game) as rows:
        del rows[span(rows, "6").start :]
    assert game("audit")["ok"]
    assert "cut off" in first_problem(game, f"--seal {seal}")[1]


def test_a_tail_cut_within_an_entry_needs_no_seal(game):
    played(game)
    with rows_of(game) as rows:
        del rows[-1]
    assert first_problem(game) == ("8", "This entry was cut short: its end is missing.")


def test_only_a_seal_shows_a_rewrite_with_fresh_hashes(game):
    game("note the bridge is down")
    seal = game("seal")["seal"]
    with rows_of(game) as rows:
        del rows[span(rows, "2").start :]
    game("note the bridge stands\nseal")
    assert game("audit")["ok"]
    assert "rewritten" in first_problem(game, f"--quick --seal {seal}")[1]


def test_a_secret_rewritten_with_fresh_hashes_breaks_the_pin(game):
    seal = played(game)
    reword(game, "ferryman", "innkeeper", rehash=True)
    for options in (f"--seal {seal}", f"--quick --seal {seal}"):
        entry, message = first_problem(game, options)
        assert entry == "7"
        assert "secrets" in message


def test_an_entry_dropped_with_fresh_hashes_leaves_a_gap_in_the_numbers(game):
    game("note one\nnote two\nnote three")
    with rows_of(game, rehash=True) as rows:
        del rows[span(rows, "3")]
    assert "Entry 3 should stand here" in first_problem(game)[1]


def test_a_malformed_event_with_fresh_hashes_is_named(game):
    game("roll 1d20 --dice 17\nnote after")
    reword(game, '"face":17', '"face":[]', rehash=True)
    assert first_problem(game)[0] == "2"


def test_an_undo_filed_under_another_type_is_found_and_a_fork_mends_it(game):
    game("note one\nundo")
    with unguarded(game) as file:
        file.execute("UPDATE stored_events SET topic = 'x' WHERE topic = 'entry.undone.v1'")
    assert first_problem(game)[0] == "3"
    game("fork mended")
    assert edad("-c", "mended.edad", "audit", cwd=".").returncode == 0


def test_a_forged_read_table_is_found_and_rebuild_mends_it(game):
    game("character add A --player Anne\nkarma adjust A 3 why")
    game("karma statement A")
    with unguarded(game) as file:
        file.execute("UPDATE read_movements SET amount = 30 WHERE amount = 3")
        # With its checksum left as it was, the table would mend itself.
        blank = "0 " * len(movements.c)
        file.execute("UPDATE read_checksums SET sums = ? WHERE name = ?", (blank, movements.name))
    with engine_for(game.campaign.database).begin() as connection:
        add_to_checksums(connection, movements, 0)
    game.reopen()
    entry, message = first_problem(game)
    assert entry == "3"
    assert "read_movements" in message
    game("rebuild")
    assert game("audit")["ok"]


@pytest.mark.parametrize("viewer", ["gm", "table"])
def test_a_snapshot_forged_with_a_right_checksum_is_found(game, viewer):
    game("character add A --player Anne")
    game.campaign.state(viewer).player_characters()[0].karma = 999
    game.reopen()
    assert game(f"sheet A --as {viewer}")["karma"] == 999
    assert "snapshot" in first_problem(game)[1]
    game("rebuild")
    assert game("audit")["ok"]


def test_a_snapshot_forged_within_an_entry_is_found(game):
    game("character add A --player Anne")
    campaign = game.campaign
    forged = copy_state(campaign.state())
    forged.player_characters()[0].karma = 999
    campaign.timeline.snapshots.save_head("gm", campaign.stream.head - 1, 2, forged)
    assert "snapshot" in first_problem(game)[1]


def test_another_outcome_under_todays_rules_is_said_and_is_no_failure(game):
    game("roll 1d20+2 --dice 10\ncharacter add A --player Anne\nroll 1d6 --by A\nkarma reroll A")
    reword(game, '"total":12', '"total":13', rehash=True)
    found = game("audit")
    assert found["ok"]
    assert [difference["entry"] for difference in found["differences"]] == ["2"]


def test_the_new_outcome_of_a_reroll_is_decided_again_too(game):
    game("character add A --player Anne\nroll 1d20+2 --by A --dice 3\nkarma reroll A --dice 10")
    reword(game, '"total":12', '"total":13', rehash=True)
    assert [difference["entry"] for difference in game("audit")["differences"]] == ["4"]


def test_it_lists_rulings_undone_rolls_and_typed_dice(game):
    game("""
        character add A --player Anne
        roll 1d20 --by A --dice 2
        undo
        roll 1d6
        note so be it --force "the table agreed"
    """)
    found = game("audit")
    assert found["rulings"] == [{"entry": "6", "message": "the table agreed"}]
    assert found["undone_rolls"] == [{"entry": "3", "message": "A: 2 on the d20 (undone in 4)"}]
    assert found["typed_dice"] == [{"entry": "3", "message": "A: 2 on the d20"}]
    assert [finding["entry"] for finding in found["seeded_dice"]] == ["5"]


def test_a_die_that_a_new_outcome_repeats_is_listed_once(game):
    game("""
        character add A --player Anne
        roll 2d6 --by A --dice 3,4
        note meanwhile
        correct 3 --dice 5,4 --reason slip
        correct 3 --dice 5,6 --reason slip
        undo
        correct 3 --dice 5,6 --reason slip
    """)
    listed = [(one["entry"], one["message"]) for one in game("audit")["typed_dice"]]
    new = {"5": 5, "6": 6, "8": 6}
    corrected = [(entry, f"A: {face} on the d6 (for entry 3)") for entry, face in new.items()]
    assert listed == [("3", "A: 3, 4 on the d6"), *corrected]


def test_an_npc_left_unnamed_is_another_outcome_and_one_cited_in_a_reason_is_not(game):
    game("character add A --player Anne\ncharacter add X --npc\ncharacter add Y --npc")
    game(f"roll 1d6 --by A --reason {game.campaign.state().named('Y').id}\nroll 1d6 --by X")
    assert game("audit")["differences"] == []
    with rows_of(game, rehash=True) as rows:
        rows[:] = [row for row in rows if row[0] != "character.npcs-named.v1"]
    assert [difference["entry"] for difference in game("audit")["differences"]] == ["4"]


def test_it_names_the_rollers_whom_an_undone_entry_had_made(game):
    game("character add A --player Anne\ncharacter add Rat --model\nencounter add Cave Rat=2")
    game("fight start --encounter Cave --dice 9,8,7\nundo")
    [undone] = game("audit")["undone_rolls"]
    assert re.findall(r"([^ ]+): . on the d20", undone["message"]) == ["A", "Rat1", "Rat2"]


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_a_fight_played_at_random_is_decided_again_as_it_was(new_game, system):
    game = cast(new_game, system)
    for number, _ in enumerate(RandomPlayer(game, seed=3).play(50)):
        if number % 10 == 0:
            game("status --as Anne")
            game.reopen()
    found = game("audit")
    assert (found["problems"], found["differences"]) == ([], [])


def test_it_works_within_a_script_on_entries_not_yet_stored(game):
    Path("s.txt").write_text("note one\nundo\nseal\naudit\n")
    assert "4 entries checked" in game.text("run s.txt")


def test_a_file_that_was_cut_short_is_audited_and_its_sound_part_saved(game):
    for number in range(60):
        game(f"note {number} {'long ' * 150}")
    game.reopen()
    os.truncate(game.location, Path(game.location).stat().st_size * 2 // 3 // 4096 * 4096)
    with pytest.raises(sqlite3.DatabaseError), unguarded(game):
        pass
    found = game("audit")
    assert not found["ok"]
    assert 10 < found["entries"] < 61
    saved = game("fork saved")
    assert saved["entries"] == found["entries"]
    assert "sound part" in saved["warnings"][0]
    assert edad("-c", "saved.edad", "audit", cwd=".").returncode == 0


def test_whichever_page_of_the_file_is_lost_a_fork_gives_a_sound_campaign_or_a_reason(game):
    for number in range(12):
        game(f"note {number} {'long ' * 150}")
    game("log")
    game.reopen()
    whole, saved = Path(game.location).read_bytes(), []
    for start in range(4096, len(whole), 4096):
        game.reopen()
        Path(game.location).write_bytes(whole[:start] + b"\xff" * 4096 + whole[start + 4096 :])
        found = game("audit")
        assert not found["ok"]
        if found["entries"]:
            saved.append(game(f"fork saved-{start}")["entries"])
            assert saved[-1] == found["entries"]
        else:
            with refusing("audit.nothing-sound"):
                game("fork nothing")
    assert min(saved) < max(saved) == 13


def test_a_failed_audit_has_status_one_and_says_what_to_do(game):
    played(game)
    reword(game, "bridge", "ladder")
    done = edad("-c", game.location, "audit", cwd=".")
    assert done.returncode == 1
    assert "up to entry 4a" in done.stdout
    assert "edad fork" in done.stdout


@pytest.mark.parametrize(
    ("system", "line", "told"),
    [
        ("deck", "fight next", "a card drawn"),
        ("event", "test X strength --dc 10 --dice 41", "X: 41 on the d60"),
    ],
)
def test_an_undone_card_is_no_die_and_a_veiled_die_has_its_true_range(new_game, system, line, told):
    game = cast(new_game, system)
    undo = game(f"fight start --side us=A --side them=X\n{line}\nundo")["entry"]
    assert [f["message"] for f in game("audit")["undone_rolls"]] == [f"{told} (undone in {undo})"]
