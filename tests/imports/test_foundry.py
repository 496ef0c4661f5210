import json
import sys
from decimal import Decimal
from pathlib import Path
from urllib.parse import quote

import pytest

from other_tools import BINDING, dice, foundry_world, imported, rolls_of, save
from other_tools import foundry_d20 as d20
from other_tools import foundry_die as die
from other_tools import foundry_message as message
from other_tools import foundry_roll as roll


def test_the_last_record_wins_a_deleted_one_goes_and_rolls_come_in_time_order(game):
    lines = [
        message("a", 30, "Anne", d20(1)),
        message("b", 20, "Marc", d20(2)),
        message("c", 10, "Léo", d20(3)),
        '{"$$indexCreated":{"fieldName":"timestamp"}}',
        message("a", 30, "Anne", d20(4)),
        '{"$$deleted":true,"_id":"b"}',
        message("d", 40, "Anne"),
        message("e", 50, "Anne", roll("3", 3, {"class": "NumericTerm", "number": 3})),
    ]
    assert [(r.speaker, r.total) for r in rolls_of(game, "\n".join(lines))] == [
        ("Léo", 3),
        ("Anne", 4),
    ]


def test_the_oldest_format_has_one_roll_with_its_dice_apart(game):
    thrown = {"class": "Die", "faces": 6, "rolls": [{"roll": 2, "discarded": True}, {"roll": 5}]}
    old = {
        "class": "Roll",
        "formula": "2d6kh / 2",
        "dice": [thrown],
        "parts": ["_d0"],
        "total": 2.5,
    }
    [found] = rolls_of(game, message("a", 0, "Anne", roll=json.dumps(old), flavor="<b>Épée</b>"))
    assert [(d.face, d.kept) for d in found.dice] == [(2, False), (5, True)]
    assert (found.total, found.text) == (Decimal("2.5"), "Épée")


def test_nested_and_special_dice_are_found_once_each(game):
    pool = {
        "class": "PoolTerm",
        "rolls": [d20(7), d20(15)],
        "results": [{"result": 7, "active": False}, {"result": 15, "active": True}],
    }
    brackets = {"class": "ParentheticalTerm", "roll": roll("1df", -1, die(3, -1, kind="FateDie"))}
    [found] = rolls_of(game, message("a", 0, "Anne", roll("…", None, pool, brackets)))
    assert dice(found) == [(7, 1, 20), (15, 1, 20), (-1, -1, 1)]
    assert ([d.kept for d in found.dice], found.total) == ([False, True, True], None)


def test_a_roll_within_the_text_counts_unless_the_message_has_its_own(game):
    link = f'<a class="inline-result" data-roll="{quote(json.dumps(d20(9)))}">9</a>'
    lines = [message("a", 0, "Anne", content=link), message("b", 1, "Anne", d20(9), content=link)]
    assert [r.total for r in rolls_of(game, "\n".join(lines))] == [9, 9]


def test_whispered_and_blind_rolls_are_for_the_gm(game):
    lines = [
        message("a", 0, "Anne", d20(1), d20(1)),
        message("b", 1, "Anne", d20(2), whisper=["someone"]),
        message("c", 2, "Anne", d20(3), blind=True),
    ]
    game(f"import rolls {save('[' + ','.join(lines) + ']')}")
    assert [audience for audience, _ in imported(game)] == ["table", "table", "gm", "gm"]


@pytest.mark.parametrize("bad", ['{"_id":"b","rolls":["{', "[1]", '{"_id":"b","rolls":[3]}', "{}"])
def test_a_damaged_line_is_named_and_nothing_comes_in(game, bad):
    file = save(message("a", 0, "Anne", d20(1)) + "\n" + bad)
    game.refuses(f"import rolls {file}", "file.at-line", line=2)


def test_a_broken_character_and_a_huge_die_do_not_stop_an_import(game):
    huge = roll("1d99999999999", 12345678901, die(99999999999, 12345678901))
    line = message("a", 0, "NAME", huge).replace("NAME", "An\\ud83d\\u0000")
    [found] = rolls_of(game, line)
    assert (found.speaker, found.faces, found.dice) == ("An\ufffd\ufffd", [12345678901], ())
    assert game("stats")["rolls"] == 1


@pytest.fixture
def world():
    return foundry_world()


def test_a_leveldb_folder_is_read_and_left_untouched(game, world):
    before = {file.name: file.read_bytes() for file in world.iterdir()}
    assert game("import rolls world")["imported"] == 59
    assert imported(game)[0][1].total == 20
    assert game("import rolls world/data/messages/CURRENT")["skipped"] == 59
    assert game(f"import rolls {save(message('2', 2, 'Éloïse', d20(3)))}")["skipped"] == 1
    assert {file.name: file.read_bytes() for file in world.iterdir()} == before


@pytest.mark.parametrize("part", ["*.ldb", "*.log"])
def test_a_damaged_leveldb_is_refused_and_not_read_in_part(game, world, part):
    file = max(world.glob(part), key=lambda file: file.stat().st_size)
    content = bytearray(file.read_bytes())
    content[60] ^= 0xFF
    file.write_bytes(content)
    game.refuses("import rolls world", "file.damaged-leveldb")


def test_without_the_extra_the_message_says_what_to_install(game, monkeypatch):
    Path("messages").mkdir()
    game.refuses("import rolls messages", "import.not-a-world")
    save("MANIFEST-000002\n", "messages/CURRENT")
    monkeypatch.setitem(sys.modules, BINDING, None)
    game.refuses("import rolls messages", "file.needs-leveldb")
