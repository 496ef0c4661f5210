"""CSV and JSON lines."""

import csv
import io
import json
from hashlib import sha256
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from random_play import CAST_SYSTEMS, RandomPlayer, cast

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "export.schema.json").read_text("utf-8"))


def rows(game, options=""):
    return list(csv.DictReader(io.StringIO(game(f"export --format csv {options}")["text"])))


def test_csv_has_a_row_for_each_roll_and_for_any_other_entry(game):
    game("""
        character add A --player Anne str=14 sword=2 --item sword
        character add X --npc con=30
        fight start --side us=A --side them=X --order A,X
        fight act A attack X --dice 15,4
        fight next
        roll 2d6-9 --for luck --dice 3,4 --secret
    """)
    found = rows(game)
    assert [row["entry"] for row in found] == ["1", "2", "2a", "3", "4", "5", "5", "5a"]
    columns = ("character", "what for", "formula", "faces", "total", "outcome", "hidden")
    assert [[row[column] for column in columns] for row in found[-3:]] == [
        ["A", "attack", "1d20+2", "15", "17", "success", "no"],
        ["A", "damage", "1d6+4", "4", "8", "", "no"],
        ["", "luck", "2d6-9", "3 4", "-2", "", "yes"],
    ]


def test_only_the_rolls_that_stand_fill_the_columns(game):
    game("character add A --player Anne\nroll 1d20 --by A --dice 3\nkarma reroll A --dice 12")
    game("roll 1d6 --dice 6\nundo")
    assert [(row["entry"], row["total"]) for row in rows(game) if row["total"]] == [("4", "12")]
    game("undo 4")
    assert [(row["entry"], row["total"]) for row in rows(game) if row["total"]] == [("3", "3")]


def test_an_npcs_total_is_marked_hidden_and_the_table_gets_the_face_alone(game):
    game("character add X --npc\nroll 1d20+5 --by X --dice 3")
    own, public = rows(game)[-1], rows(game, "--as table")[-1]
    assert (own["total"], own["hidden"]) == ("8", "yes")
    assert (public["formula"], public["faces"], public["total"]) == ("1d20", "3", "")


def test_french_excel_gets_its_mark_semicolons_and_decimal_commas(game):
    game("roll 1d6*1.5 --for épée --dice 3\nexport --format excel --lang fr -o jets.csv")
    content = Path("jets.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf" + "entrée;date;personnage;".encode())
    assert ";épée;1d6*1.5;3;4,5;" in content.decode()


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_json_lines_fit_their_schema_and_lose_nothing(new_game, system):
    game = cast(new_game, system)
    list(RandomPlayer(game, seed=1).play(15))
    game("note psst --to Anne\nroll 1d6 --by A\nkarma reroll A\nseal")
    Draft202012Validator.check_schema(SCHEMA)
    validator = Draft202012Validator(SCHEMA)
    assert not validator.is_valid({"body": {"entry": "1"}})
    for viewer in ("Anne", "gm"):
        lines = game(f"export --format jsonl --as {viewer}")["text"].split("\n")
        for line in lines:
            validator.validate(json.loads(line))
    bodies = [line.partition('"body":')[2][:-1] for line in lines[1:-1]]
    assert bodies == [record.body for record in game.campaign.stream.forward()]


def test_the_seal_can_be_worked_out_as_the_manual_says(game):
    seal = game("note Éloïse\nnote hush --secret\nseal")["seal"]
    first, *events, _ = game("export --format jsonl --as table")["text"].split("\n")
    head = json.loads(first)["start"]["table"]
    for line in events:
        head = sha256((head + line.partition('"body":')[2][:-1]).encode()).hexdigest()
    assert seal.partition("-")[2].replace("-", "") == head[:32]
