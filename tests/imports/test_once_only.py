"""An import is one entry, adds only what is new, and keeps secrets."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edad.ledger.messages import Message
from other_tools import (
    foundry_die,
    foundry_message,
    foundry_roll,
    imported,
    lines,
    roll20_inline,
    roll20_message,
    roll20_page,
    rolls_of,
    save,
    wow_line,
)
from support import Game, edad


def log(*faces, name="Tom"):
    """All at the same instant, so that equal faces make identical lines."""
    return save("\n".join(wow_line(0, f"{name} rolls {face} (1-20)") for face in faces))


def chat(hidden, public=1, name="Tom"):
    roll = foundry_roll("1d20", 7, foundry_die(20, 7))
    found = [foundry_message(f"p{n}", n, name, roll) for n in range(public)]
    found += [foundry_message(f"h{n}", 99, "Espion", roll, whisper=["x"]) for n in range(hidden)]
    return lines(*found)


def counts(data):
    return data["imported"], data["skipped"]


def test_a_second_import_writes_nothing_at_all(game):
    assert counts(game(f"import rolls {log(3, 3, 4)}")) == (3, 0)
    head = game.campaign.stream.head
    again = game(f"import rolls {log(3, 3, 4)}")
    assert (counts(again), again["entry"], game.campaign.stream.head) == ((0, 3), None, head)


@settings(max_examples=15)
@given(st.lists(st.integers(1, 3), min_size=1, max_size=8), st.lists(st.integers(1, 8), max_size=3))
def test_whatever_beginnings_came_first_a_file_ends_up_imported_exactly_once(faces, lengths):
    with tempfile.TemporaryDirectory() as folder:
        game = Game(Path(folder, "c.edad"))
        for length in [*lengths, len(faces)]:
            rows = "".join(f"Tom,{face}\n" for face in faces[:length])
            game(f"import rolls {lines('Name,Total', rows)}")
        assert [roll.total for _, roll in imported(game)] == faces
        game.close()


def test_undated_rows_of_another_file_are_other_rolls_however_alike(game):
    game(f"import rolls {lines('Name;Total', 'Tom;4', 'Tom;9')}")
    other = save("Name;Total\nTom;12\nTom;4")
    assert counts(game(f"import rolls {other}")) == (2, 0)


def test_one_undo_takes_it_back_and_it_can_then_be_imported_again(game):
    game(f"import rolls {chat(2)}\nroll 1d6\nundo 2")
    assert game("stats")["rolls"] == 1
    assert counts(game(f"import rolls {chat(2)}")) == (3, 0)
    assert (game("stats")["rolls"], game("audit")["ok"]) == (4, True)


def test_a_dry_run_gives_the_counts_and_writes_nothing(game):
    head = game.campaign.stream.head
    tried = game(f"import rolls {log(1, 2)} --dry-run")
    assert (counts(tried), tried["entry"], game.campaign.stream.head) == ((2, 0), None, head)
    assert "Nothing was written" in game.text(f"import rolls {log(1, 2)} --dry-run")


def test_the_table_cannot_tell_how_many_rolls_were_hidden(new_game):
    def seen(hidden):
        game = new_game()
        game(f"import rolls {chat(hidden)}\nundo")
        events = [e for entry in game("log --as table")["entries"] for e in entry["events"]]
        return game.text("log --as table"), [event["data"] for event in events[1:]]

    assert seen(0) == seen(1) == seen(5)


def test_the_gm_s_log_says_which_rolls_were_hidden(game):
    game(f"import rolls {chat(1)}")
    assert ["(secret)" in line for line in game.text("log").splitlines()[-2:]] == [False, True]


def test_an_import_of_hidden_rolls_alone_takes_no_number_from_the_table(game):
    assert game(f"import rolls {chat(2, public=0)}")["entry"] == "1a"
    assert game("stats --as table")["rolls"] == 0


def test_each_roll_has_a_line_of_the_log_and_of_an_export_marked_as_imported(game):
    game(f"import rolls {log(11, 12)}")
    for text in (game.text("log"), game.text("export --format bbcode")):
        told = [line for line in text.splitlines() if "Tom rolls" in line]
        assert len(told) == 2
        assert "1R20 (12) = 12 (imported, 3/9 20:00:00)" in told[1]


def test_map_ties_a_speaker_to_a_character_and_a_slip_in_it_is_refused(game):
    game("character add Bourrin\ncharacter add Tomas")
    game.refuses(f"import rolls {log(5)} --map Tomm=Bourrin", "import.unknown-speaker", known="Tom")
    game.refuses(
        f"import rolls {log(5)} --map Tom=Zed", "input.unknown", what=Message("word.character")
    )
    assert game(f"import rolls {log(5)} --dry-run")["speakers"]["Tom"]["character"] is None
    game(f"import rolls {log(5)} --map tom=bour")
    assert (game("stats Bourrin")["rolls"], imported(game)[0][1].speaker) == (1, "Tom")


def test_the_table_is_not_told_which_npc_a_speaker_is(game):
    game(
        f"character add Dracula --npc\nimport rolls {log(5, name='Inconnu')} --map Inconnu=Dracula"
    )
    assert "Dracula rolls" in game.text("log")
    for command in ("log", "stats", "export --format csv"):
        text = game.text(f"{command} --as table")
        assert "Inconnu" in text
        assert "Dracula" not in text


def test_rolls_outlive_a_character_who_is_taken_back(game):
    game(f"character add Tom\nimport rolls {log(5)}\nundo 2")
    assert "Tom rolls" in game.text("log")
    assert (game("stats")["rolls"], game("audit")["ok"]) == (1, True)
    game("undo 3")
    assert game("stats")["rolls"] == 0


@pytest.mark.parametrize("what", ["characters", "karma", "rolls"])
def test_a_script_may_not_import_a_file(game, what):
    game.refuses(f"run {save(f'import {what} {log(1)}', 'script.txt')}", "usage.no-files-here")


def test_the_real_command_prints_one_line_of_json_and_no_bar_into_a_pipe(tmp_path):
    edad("init", "Essai", cwd=tmp_path)
    done = edad("import", "rolls", log(*[1] * 3), "--json", cwd=tmp_path)
    assert (counts(json.loads(done.stdout)), done.stderr) == ((3, 0), "")


@pytest.mark.parametrize(
    ("content", "fingerprint"),
    [
        (wow_line(0, "Tom rolls 3 (1-20)"), "3700af13f84f5111371ba7f3"),
        (
            foundry_message("a", 0, "Tom", foundry_roll("1d6", 3, foundry_die(6, 3))),
            "aeb9dd4d4616034a0e0e8e17",
        ),
        (
            roll20_page([roll20_message(0, roll20_inline("1d6", 3, [3]), "Tom")]),
            "6189c885053b66fb62b93a54",
        ),
        ("Name,Date,Skill,Formula,Total\nTom,2025-01-31,Luck,1d6,3", "a60c66bbab9af2ed5f04999f"),
    ],
    ids=["wow", "foundry", "roll20", "spreadsheet"],
)
def test_a_roll_keeps_the_fingerprint_that_campaigns_already_hold(game, content, fingerprint):
    assert [roll.fingerprint for roll in rolls_of(game, content)] == [fingerprint]
