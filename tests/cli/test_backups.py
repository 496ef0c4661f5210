import sqlite3
from contextlib import suppress
from pathlib import Path

import pytest

from edad.cli.files.backups import backups_of
from edad.ledger.refusal import Refusal
from edad.ledger.store import sqlite
from edad.projections.tables.blocks import BLOCK
from edad.projections.tables.sums import known_sound
from edad.projections.trust import backup
from edad.projections.trust.chains import stretch_holds
from forgery import rows_of, unguarded
from store.faults import sql, stored
from support import Game


def test_each_session_leaves_a_whole_copy_and_the_last_ten_are_kept(game, tmp_path):
    folder = tmp_path / "campaign-0-backups"
    folder.mkdir()
    (folder / "le mien.edad").write_text("à garder")
    for _ in range(12):
        game("session start\nsession end")
    numbers = sorted(int(file.stem.split("-")[-1]) for file in folder.glob("campaign-0-*.edad"))
    assert numbers == list(range(3, 13))
    assert (folder / "le mien.edad").exists()
    copy = Game(next(folder.glob("*session-12.edad")), new=False)
    assert copy("status") == game("status")
    copy.close()


def test_ending_one_session_again_and_again_keeps_the_earlier_sessions(game, tmp_path):
    game("session start\nsession end\n" * 3 + "undo\nsession end\n" * 12)
    names = [file.stem for file in (tmp_path / "campaign-0-backups").iterdir()]
    assert {name.partition("-session-")[2][0] for name in names} == {"1", "2", "3"}


def test_a_session_still_ends_when_its_backup_cannot_be_made(game, tmp_path):
    (tmp_path / "campaign-0-backups").write_text("pas un dossier")
    game("session start")
    assert "backup failed" in game("session end")["warnings"][0]
    assert game("status")["session"]["over"]


def test_a_script_is_backed_up_only_once_it_is_stored(game, tmp_path):
    (tmp_path / "s.txt").write_text("session start\nsession end")
    game("run s.txt --dry-run")
    assert not (tmp_path / "campaign-0-backups").exists()
    game("run s.txt")
    copy = Game(next((tmp_path / "campaign-0-backups").iterdir()), new=False)
    assert copy("status")["entries"] == 3
    copy.close()


def test_a_backup_never_overwrites(game, tmp_path):
    game("backup copie.sauvegarde")
    game.refuses("backup copie.sauvegarde", "store.exists")


def test_the_quick_copy_of_a_file_is_whole_and_append_only(game, tmp_path, monkeypatch):
    monkeypatch.delattr(backup, "_checked_records")
    game.lengthen(sqlite._COPIED_AT_ONCE)
    game("roll 1d6\nnote rien --secret\n" * 10)
    game("backup copie.sauvegarde")
    copy = tmp_path / "copie.sauvegarde"
    assert stored(copy) == stored(game.location)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(copy, "DELETE FROM stored_events")


@pytest.mark.parametrize("column", [3, 70, 140], ids=["full-hash", "table-hash", "body"])
def test_damage_is_found_wherever_the_check_of_a_copy_is_cut(game, column):
    game("roll 1d6\nnote rien --secret\nseal")
    path, last = Path(game.location), game.campaign.stream.head

    def holds(cut):
        return stretch_holds(path, range(1, cut)) and stretch_holds(path, range(cut, last + 1))

    cuts = range(2, last + 1)
    assert all(map(holds, cuts))
    assert not stretch_holds(path, range(2, last + 2))
    with rows_of(game) as rows:
        state = rows[3][1]
        rows[3][1] = f"{state[:column]}z{state[column + 1 :]}"
    assert not any(map(holds, cuts))


def three_blocks(game):
    """The second is too long to be joined at once. Gives where the last one ends."""
    for events in (BLOCK, 3000, 3500):
        game("roll 1d6\nnote rien --secret")
        game.lengthen(events)
    return game.campaign.stream.head


def test_a_backup_follows_the_chains_only_after_the_blocks_that_were_summed(game, monkeypatch):
    summed = three_blocks(game)
    game("roll 1d6\nrebuild")
    followed = []
    monkeypatch.delattr(backup, "_checked_records")
    monkeypatch.setattr(backup, "stretch_holds", lambda _, at: followed.append(at) or True)
    game("backup copie.sauvegarde")
    assert followed == [range(summed + 1, game.campaign.stream.head + 1)]
    assert stored(Path("copie.sauvegarde")) == stored(game.location)


@pytest.mark.parametrize("summed_first", [True, False])
@pytest.mark.parametrize("column", [3, 64, 70, 200], ids=["full", "space", "table", "body"])
def test_a_damaged_row_never_passes_for_one_that_was_summed(game, column, summed_first):
    three_blocks(game)
    game("rebuild" if summed_first else "roll 1d6")
    with rows_of(game) as rows:
        state = rows[2900][1]
        rows[2900][1] = f"{state[:column]}z{state[column + 1 :]}"
    game.reopen()
    with suppress(Refusal):
        game("log --last 1" if summed_first else "rebuild")
    campaign = game.campaign
    assert known_sound(campaign.database, Path(game.location), campaign.stream.head) < 2900
    game.refuses("backup copie.sauvegarde", "store.damaged", position=2901)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE stored_events SET topic = 'x' WHERE originator_version = 9",
        "UPDATE stored_events SET originator_version = 9.5 WHERE originator_version = 9",
        "DELETE FROM stored_events WHERE originator_version = 9",
        "UPDATE read_sums SET sums = '[0, 0, 0]', position = 0 WHERE rowid = 1",
        "UPDATE read_sums SET position = position + 1",
        "UPDATE read_sums SET position = NULL WHERE rowid = 1",
        "DROP TABLE read_sums",
    ],
)
def test_other_damage_leaves_a_copy_to_be_checked_by_its_chains(game, damage):
    summed = three_blocks(game)
    game("rebuild")
    assert known_sound(game.campaign.database, Path(game.location), summed) == summed
    with unguarded(game) as file:
        file.execute(damage)
    assert known_sound(game.campaign.database, Path(game.location), summed) == 0


def test_the_end_of_a_session_says_where_its_backup_is(game, tmp_path):
    game("session start")
    told = game.text("session end --lang fr").splitlines()[-1]
    [copy] = (tmp_path / "campaign-0-backups").iterdir()
    assert told == f"La sauvegarde est faite et vérifiée : {copy}"


def test_recording_into_a_backup_warns_and_leaves_it_in_its_place(game):
    assert not game("session start\nsession end\n" * 11)["warnings"]
    found = backups_of(game.campaign.database)
    assert [int(file.stem.split("-")[-1]) for file in found] == list(range(11, 1, -1))
    copy = Game(found[-1], new=False)
    assert "backup" not in copy.text("status")
    assert "first copy it out of campaign-0-backups" in copy("note oups")["warnings"][0]
    copy.close()
    assert backups_of(game.campaign.database) == found
