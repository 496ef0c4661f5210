"""Notes on things, threads, what was prepared, and coming back to it all."""

from pathlib import Path

import pytest


@pytest.fixture
def tower(game):
    game("""
        character add Ana --player Anne
        character add Anatole --player Boris
        character add "Dame Ysolde" --npc
        character add Gobelin --model con=1
        session start Une --date 2026-01-10
        note She sells names --on Ysolde --secret
        note The deck is rotten --on Pont-aux-Loups
        thread open Who sawed the stairs?
    """)
    return game


def texts(game, line):
    return [entry["text"] for entry in game(line)["entries"]]


def test_recall_gathers_notes_tests_affinities_and_fights_with_their_sessions(tower):
    tower("""
        test Ana diplomacy --toward Dame --dc 10 --dice 12
        test Ana agility --dc 10
        session end
        session start Deux
        affinity shift Ana Dame -2 she lied
        note We meet YSOLDE at the inn.
        note a slip about Ysolde
        undo
        fight start Auberge --side a=Ana --side b=Dame
        fight end
    """)
    found = tower("recall ysolde")
    assert found["subject"] == "Dame Ysolde"
    expected = ["sells names", "diplomacy", "she lied", "at the inn", "Ana faces Dame Ysolde"]
    assert [entry["session"] for entry in found["entries"]] == [1, 1, 2, 2, 2]
    assert all(part in e["text"] for part, e in zip(expected, found["entries"], strict=True))
    assert len(texts(tower, "recall ysolde --as Anne")) == 4


def test_any_name_is_a_subject_and_is_found_by_a_beginning(tower):
    for text in ("pont", "loups", "Pont aux Loups"):
        assert texts(tower, f"recall {text}") == ["Pont-aux-Loups: The deck is rotten"]
    assert tower("recall --as table")["subjects"] == ["Pont-aux-Loups"]
    assert texts(tower, "recall %") == texts(tower, "recall ysolde --as table") == []
    assert "Pont-aux-Loups" in tower.text("recall pond-aux-loup")


def test_a_note_follows_a_correction_and_a_new_name(tower):
    note = tower("note wrong --on anat")["entry"]
    tower(f"correct {note} --text right --reason slip\ncharacter rename Anatole Zed")
    assert texts(tower, "recall Zed")[0] == "Anatole: right"
    assert texts(tower, f"recall Anatole --at {note}") == ["Anatole: wrong"]


def test_a_public_note_never_names_a_secret_npc(tower):
    assert tower("note a title --on Dam")["text"] == "Dam: a title"
    assert "Ysolde" not in tower.text("log --as table")
    assert "a title" in tower.text("sheet Dame")


def test_a_sheet_shows_its_own_notes_to_those_who_may_read_them(tower):
    tower("""
        note fears water --on Ana
        note is cursed --on Ana --secret
        note hates light --on Gobelin
        character add Gobelin --like Gobelin --npc --count 2
    """)

    def notes(line):
        return [note["text"] for note in tower(f"sheet {line}")["notes"]]

    assert notes("Ana") == ["fears water", "is cursed"]
    assert notes("Ana --as Anne") == ["fears water"]
    assert notes("Anatole") == []
    assert notes("Gobelin2") == ["hates light"]
    tower("sheet Ana --html ana.html")
    page = Path("ana.html").read_text("utf-8")
    assert "fears water" in page and "cursed" not in page


def test_recall_keeps_every_filed_note_and_the_latest_of_the_rest(tower):
    tower("\n".join(f"note the pont again {n}" for n in range(32)))
    found = tower("recall pont")
    assert (len(found["entries"]), found["earlier"]) == (31, 2)
    assert "rotten" in found["entries"][0]["text"]
    assert len(texts(tower, "recall pont --all")) == 33


def test_threads_keep_their_numbers_and_secret_ones_leave_no_gap(tower):
    tower("thread open Corbin plots --secret")
    second = tower("thread open A slip")["entry"]
    tower(f"thread open Where is the bell?\nundo {second}\nthread close 1 Corbin did")

    def threads(options=""):
        return [(t["number"], t["open"]) for t in tower(f"thread list {options}")["threads"]]

    assert threads() == [(1, False), ("s1", True), (3, True)]
    tower("thread close S1")
    assert threads("--as table") == [(1, False), (3, True)]
    assert "plots" not in tower.text("log --as table")
    tower.refuses("thread close 1", "story.thread-closed")
    tower.refuses("thread close 2", "story.no-such-thread")
    assert tower("audit")["ok"]


def test_session_start_brings_up_what_was_prepared_once(tower):
    tower(
        "session end\nnote bring Corbin back --session next --secret\nnote dice --session prochaine"
    )
    assert [note["text"] for note in tower("status --as Anne")["prepared"]] == ["dice"]
    assert "bring Corbin back (secret)" in tower.text("session start")
    assert "bring Corbin back" in tower.text("status")
    assert "Corbin" not in tower("export --recap")["text"]
    assert tower("session end\nsession start")["prepared"] == []


def test_status_opens_with_last_time_then_threads_then_what_was_prepared(tower):
    tower("session end\nnote bring Corbin back --session next --secret")
    shown = tower.text("status")
    places = [shown.index(part) for part in ("Previously", "rotten", "sawed", "Corbin", "Anatole")]
    assert places == sorted(places) and shown.count("rotten") == 1
    assert not any(secret in tower.text("status --as Anne") for secret in ("Corbin", "sells"))
    tower("note We crossed. --session 1\nsession start")
    assert tower("status")["previously"] == {"session": 1, "text": "We crossed."}


def test_sessions_are_listed_and_the_story_has_its_own_date(tower):
    tower("session end\nsession start --date 2026-01-24\nday 12 brumaire")
    listed = [(s["number"], s["title"], s["date"]) for s in tower("session list")["sessions"]]
    assert listed == [(1, "Une", "2026-01-10"), (2, None, "2026-01-24")]
    assert (tower("status")["date"], tower("status")["day"]) == ("12 brumaire", 2)
    assert tower("day\nday\nstatus")["date"] == "12 brumaire, and 2 days since"


def test_status_repeats_no_thread_and_no_plain_note_of_an_older_session(tower):
    assert tower("note It rains\nsession end") and tower.text("status").count("sawed") == 1
    tower("session start\nsession end")
    assert "rains" not in tower.text("status")


def test_status_has_the_purse_and_the_older_notes_on_a_subject(tower):
    tower("session end\nsession start\nnote one\nnote two\nnote three\nsession end")
    tower("give purse florins 7")
    latest = tower.text("status --as Anne").partition("Latest notes")[2]
    assert "The deck is rotten" in latest and "three" not in latest and "Ysolde" not in latest
    assert "florins" in tower.text("status") and tower("status")["purse"]["goods"] == {"florins": 7}
    tower.refuses("condition", "usage.meant.condition")


def test_a_note_that_names_its_subject_does_not_repeat_it(tower):
    assert tower("note Le bailli Orsan ment --on orsan")["text"] == "Le bailli Orsan ment"
    assert tower("note Orsanne ment --on Orsan")["text"] == "Orsan: Orsanne ment"
    assert "--séance prochaine" in tower.text("help note --lang fr")
