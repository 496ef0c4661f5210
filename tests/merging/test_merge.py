"""Two copies of a campaign, played apart and brought together."""

from pathlib import Path

import pytest

from edad.ledger.merging.merge import Misfit
from random_play import CAST_SYSTEMS, RandomPlayer, attempt, cast


@pytest.fixture
def ours(new_game):
    return cast(new_game, "edad")


@pytest.fixture
def theirs(ours, copy_of):
    return copy_of(ours)


def merging(other, options=""):
    return f'merge "{other.location}" {options}'


def stored(game):
    return [record.stored for record in game.campaign.stream.forward()]


def assert_sound(game):
    audit = game("audit")
    assert (audit["problems"], audit["differences"]) == ([], [])


def last_entries(game, count, options=""):
    return game(f"log --last {count} {options}")["entries"]


def test_a_copy_that_is_only_ahead_is_taken_byte_for_byte(ours, theirs):
    common = ours("status")["entries"]
    seal = theirs("roll 3d6\nnote chut --secret\nseal")["seal"]
    merged = ours(merging(theirs))
    assert [merged[key] for key in ("common", "ours", "theirs", "merged")] == [common, 0, 3, 3]
    assert stored(ours) == stored(theirs)
    assert ours(f"audit --seal {seal}")["ok"]
    assert ours("note suite")["entry"] == theirs("note suite")["entry"]


def test_entries_come_after_ours_with_their_dice_and_a_mark_for_the_gm(ours, theirs):
    ours("note ici")
    rolled = theirs("roll 10d100")
    theirs.reopen()
    before = Path(theirs.location).read_bytes()
    assert ours(merging(theirs))["changed"] == []
    [entry], [public] = last_entries(ours, 1), last_entries(ours, 1, "--as table")
    assert int(entry["entry"]) == int(rolled["entry"]) + 1
    assert public["text"] == last_entries(theirs, 1, "--as table")[0]["text"]
    assert f"Merged: entry {rolled['entry']} " in entry["text"]
    assert Path(theirs.location).read_bytes() == before
    assert_sound(ours)


def test_a_secret_of_ours_changes_nothing_for_the_table(ours, theirs, copy_of):
    secretive = copy_of(ours)
    secretive("note chut --secret")
    theirs("roll d20\nnote bonjour")
    for game in (ours, secretive):
        game(merging(theirs))
    assert secretive("log --as table") == ours("log --as table")


def test_a_trial_records_nothing_and_says_the_same(ours, theirs):
    ours("note ici")
    theirs("roll d6")
    before, tried = stored(ours), ours(merging(theirs, "--dry-run"))
    assert stored(ours) == before
    assert ours(merging(theirs))["entries"] == tried["entries"] != {}


def test_nothing_comes_in_twice_whichever_way_and_however_often(ours, theirs):
    ours("karma bonus A un")
    bonus = theirs("karma bonus B deux")["entry"]
    assert [ours(merging(theirs))["merged"] for _ in range(2)] == [1, 0]
    ours("karma bonus C trois")
    theirs(f"undo {bonus}")
    assert [ours(merging(theirs))["merged"], theirs(merging(ours))["merged"]] == [1, 2]
    assert [ours(merging(theirs))["merged"], theirs(merging(ours))["merged"]] == [0, 0]
    assert [ours(f"sheet {who}") for who in "ABC"] == [theirs(f"sheet {who}") for who in "ABC"]


def test_entries_that_begin_alike_are_both_kept(ours, theirs):
    for game in (ours, theirs):
        game.campaign.clock = lambda: "2026-01-10T20:00:00Z"
        game("note pareil")
    assert ours(merging(theirs))["merged"] == 1
    assert_sound(ours)


def test_what_an_entry_cites_is_renumbered(ours, theirs):
    ours("note un\nnote deux")
    note = theirs("note avant")["entry"]
    secret = theirs("roll d20 --secret")["entry"]
    theirs(f"correct {note} --text après --reason coquille\nreveal {secret}")
    theirs(f"note suite --about {note}\nroll d6 --by A\nundo")
    theirs("test A perception --dc 10\nkarma reroll A")
    merged = ours(merging(theirs))
    assert (merged["merged"], merged["changed"]) == (9, [])
    log = {entry["entry"]: entry for entry in ours("log")["entries"]}
    assert len(log[merged["entries"][note]]["amended_by"]) == 2
    assert ours("stats")["dice"] == theirs("stats")["dice"]
    assert_sound(ours)


def test_a_whisper_and_a_players_entry_keep_their_audience_and_sender(ours, copy_of):
    ours("character add Elo --player Anne")
    theirs = copy_of(ours)
    ours("note psst --to Anne")
    theirs("note encore --to Anne")
    theirs.context.sender = "player:Anne"
    theirs("roll d20 --by Elo")
    whisper, _ = ours(merging(theirs))["entries"].values()
    assert whisper.endswith("-Anne-b")
    assert ours.campaign.stream.last.sender == "player:Anne"
    assert "encore" not in ours.text("log --as table")


def test_a_batch_is_numbered_after_ours_and_keeps_its_wounds(ours, theirs):
    for game in (ours, theirs):
        game("character add Rat --npc --like X --count 2")
    theirs("damage Rat1 1")
    ours(merging(theirs))
    theirs("damage Rat1 1")
    ours(merging(theirs))
    full = ours("sheet X")["hp"]
    assert [full - ours(f"sheet Rat{n}")["hp"] for n in range(1, 5)] == [0, 0, 2, 0]
    assert_sound(ours)


@pytest.mark.parametrize("both", ["session start", "character add Elo"])
def test_an_entry_that_no_longer_fits_is_named_and_can_be_left_out(ours, theirs, both):
    ours(both)
    theirs("note avant")
    entry = theirs(both)["entry"]
    who = "Elo" if "Elo" in both else "A"
    theirs(f"karma bonus {who} bravo")
    refusal = ours.refuses(merging(theirs), "merge.misfit", entry=entry)
    assert f"--without {entry}" in str(refusal)
    merged = ours(merging(theirs, f"--without {entry}"))
    assert (merged["merged"], merged["left_out"]) == (2, [entry])
    assert ours(f"sheet {who}")["karma"] == theirs(f"sheet {who}")["karma"]
    assert ours(merging(theirs))["theirs"] == 0
    assert_sound(ours)


def test_two_open_sessions_get_advice_that_works_beside_a_conflicted_copy(ours, theirs):
    ours("session start")
    theirs("session start\nnote là-bas")
    ours.refuses(merging(theirs), "merge.two-sessions", file=ours.location)
    ours("session end")
    assert ours(merging(theirs))["merged"] == 2


def test_an_entry_that_breaks_a_rule_can_be_forced(ours, theirs):
    ours("character retire A")
    theirs("test A perception")
    assert "--force" in str(ours.refuses(merging(theirs), "merge.misfit"))
    assert ours(merging(theirs, "--force revenu"))["merged"] == 1


def test_what_both_did_or_was_undone_there_is_left_out_unasked(ours, copy_of):
    note = ours("note de trop")["entry"]
    theirs = copy_of(ours)
    ours(f"undo {note}\nsession start")
    theirs(f"undo {note}\nsession start\nundo")
    merged = ours(merging(theirs))
    assert (merged["merged"], len(merged["left_out"])) == (0, 3)
    assert ours.campaign.state().open_session


def test_another_outcome_and_a_void_seal_are_told(ours, theirs):
    kept = ours("session start\nsession end")["seal"]
    start = theirs("session start")["entry"]
    void = theirs("session end")["seal"]
    theirs("note résumé --session 1")
    merged = ours(merging(theirs))
    assert start in merged["changed"]
    assert merged["void_seals"] == [void]
    assert last_entries(ours, 1)[0]["events"][0]["data"]["session"] == 2
    assert ours(f"audit --seal {kept}")["ok"]


def test_rows_imported_on_both_sides_come_in_once(ours, theirs):
    for game, count in ((ours, 2), (theirs, 3)):
        days = [f"2026-01-0{n + 1}" for n in range(count)]
        Path("r.csv").write_text("date,name,formula,total\n" + ",A,1d20,7\n".join([*days, ""]))
        Path("k.csv").write_text("date,name,karma\n" + ",A,2\n".join([*days, ""]))
        game("import rolls r.csv\nimport karma k.csv")
    assert ours(merging(theirs))["merged"] == 2
    assert ours("stats")["rolls"] == theirs("stats")["rolls"] == 3
    assert ours("sheet A")["karma"] == theirs("sheet A")["karma"]
    assert_sound(ours)


def test_another_campaign_is_refused(ours, new_game):
    ours.refuses(merging(new_game()), "merge.unrelated")


def test_a_damaged_copy_is_refused_and_its_sound_part_can_be_merged(ours, theirs):
    theirs("note saine\nnote fragile")
    theirs.reopen()
    file = Path(theirs.location)
    file.write_bytes(file.read_bytes().replace(b"fragile", b"fragule"))
    ours.refuses(merging(theirs), "merge.damaged")
    theirs("fork saved.edad")
    assert ours("merge saved.edad")["merged"] == 1


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_a_random_fight_comes_out_the_same_under_other_numbers(new_game, copy_of, system):
    ours = cast(new_game, system)
    theirs = copy_of(ours)
    for index, _ in enumerate(RandomPlayer(theirs, seed=1).play(40)):
        if index % 20 == 0:
            ours("note ailleurs\nnote chut --secret")
            assert ours(merging(theirs))["changed"] == []
    merged = ours(merging(theirs))
    assert (merged["changed"], merged["left_out"]) == ([], [])
    assert ours("fight show")["fighters"] == theirs("fight show")["fighters"]
    assert ours("stats")["dice"] == theirs("stats")["dice"]
    assert_sound(ours)


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_following_the_advice_merges_any_two_random_forks(new_game, copy_of, system):
    ours = cast(new_game, system)
    list(RandomPlayer(ours, seed=2).play(8))
    theirs = copy_of(ours)
    for seed, game in enumerate((ours, theirs)):
        player = RandomPlayer(game, seed)
        for _ in range(15):
            step = player.pick()
            attempt(game, step.line, step.seed)
    for one, other in ((ours, theirs), (theirs, ours)):
        without, before = [], stored(one)
        while True:
            try:
                one(merging(other, " ".join(f"--without {entry}" for entry in without)))
                break
            except Misfit as misfit:
                assert stored(one) == before
                assert misfit.entry.id not in without
                without.append(misfit.entry.id)
        assert stored(one)[: len(before)] == before
        assert one("audit")["problems"] == []
    assert [ours(merging(theirs))[side] for side in ("ours", "theirs")] == [0, 0]


def test_a_revealed_fight_and_a_carried_correction_follow_their_entries(ours, theirs):
    fight = "fight start {} --side a=A --side x=X --order A,X\nfight end"
    ours(fight.format("Nôtre"))
    theirs(f"{fight.format('Leur')}\nreveal --fight Leur")
    wound = theirs("damage B 1d6 --dice 5")["entry"]
    theirs(f"heal B 99\ncorrect {wound} --dice 3 --reason lapsus --carry")
    ours(merging(theirs))
    known = [ours(f"replay {n} --as table")["frames"][0]["fighters"]["X"]["hp"] for n in (1, 2)]
    assert known == [None, 15]
    assert "B: HP +3" in ours.text("log --last 1")
    assert_sound(ours)


def test_a_thread_is_renumbered_and_so_is_its_closing(ours, theirs):
    ours("thread open ici")
    theirs("thread open là-bas\nthread close 1 fini")
    assert not ours(merging(theirs))["warnings"]
    threads = [(t["number"], t["text"], t["open"]) for t in ours("thread list")["threads"]]
    assert threads == [(1, "ici", True), (2, "là-bas", False)]
    assert_sound(ours)
