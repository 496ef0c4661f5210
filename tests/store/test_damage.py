import os
import random
from collections import Counter
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path

import pytest

from store.faults import assert_sound, shell, sql
from support import Game

READINGS = (
    ("sheet", "Brann"),
    ("karma", "statement", "Brann"),
    ("log", "--last", "8", "--as", "Noé"),
    ("sheet", "Tybalt", "--at", "25"),
)
FLIPS = int(os.environ.get("EDAD_FLIPS", "1000"))


def _answers(location):
    return [shell(location, *words) for words in READINGS]


@pytest.fixture
def play():
    def played(location):
        assert shell(location, "run", files("edad.examples") / "edad.txt", "--seed", 1)[0] == 0
        assert shell(location, "karma", "bonus", "Brann", "erreur")[0] == 0
        assert shell(location, "undo")[0] == 0
        answers = _answers(location)
        assert not any(status for status, _, _ in answers)
        return answers

    return played


def test_a_flipped_bit_is_reported_or_changes_no_answer(play):
    expected = play(path := Path("essai.edad"))
    sound, chance, outcomes = path.read_bytes(), random.Random(1), Counter()
    # Most of the zeros are free space, where a flip would prove nothing.
    used = [at for at in range(len(sound)) if any(sound[max(0, at - 4) : at + 4])]
    for flip in range(FLIPS):
        damaged = bytearray(sound)
        damaged[at := chance.choice(used)] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        # One reading each, in turn. Any exception but a refusal fails the test.
        reading = flip % len(READINGS)
        status, _, said = answer = shell(path, *READINGS[reading])
        if answer == expected[reading]:
            outcomes["same"] += 1
        elif status == 1 and said:
            outcomes["refused"] += 1
        else:
            assert shell(path, "audit")[0] == 1, f"byte {at} changed an answer unnoticed"
            outcomes["found by audit"] += 1
        assert [file.name for file in Path().glob("essai.edad*")] == ["essai.edad"] or status
        for side in Path().glob("essai.edad-*"):
            side.unlink()
    print(dict(outcomes))
    assert outcomes["same"] and outcomes["refused"]


@pytest.mark.parametrize(
    "damage",
    [
        ["UPDATE snapshots SET state = substr(state, 2)", "UPDATE read_movements SET amount = 7"],
        ["UPDATE snapshots SET number = 1", "DELETE FROM read_links"],
        ["UPDATE snapshots SET position = -position", "UPDATE read_checkpoint SET position = 9"],
        ["UPDATE snapshots SET state = NULL", "UPDATE read_names SET entry = NULL"],
        ["DROP TABLE snapshots", "DROP TABLE read_names"],
        ["DROP TABLE shelved_npcs", "DELETE FROM read_checkpoint"],
    ],
    ids=lambda damage: damage[1],
)
def test_damaged_snapshots_and_read_tables_are_rebuilt(place, play, damage):
    expected = play(place)
    assert shell(place, "rebuild")[0] == 0
    count = partial(sql, place, "SELECT COUNT(*), SUM(amount) FROM read_movements")
    before = count()
    for statement in damage:
        sql(place, statement)
    assert _answers(place) == expected
    # A mere reading leaves a short file as it is.
    with closing(Game(place, new=False)) as game:
        game("note suite\nkarma statement Brann")
    assert count() == before
    assert sql(place, "SELECT 1 FROM snapshots WHERE position > 0 AND state IS NOT NULL")
    assert_sound(place)


def test_an_altered_event_is_refused_and_never_answered_from(play):
    play(path := Path("essai.edad"))
    shell(path, "karma", "bonus", "Brann", "dernier")
    sql(path, "DELETE FROM snapshots")
    sql(path, "DROP TRIGGER never_updated")
    forged = """CAST(replace(CAST(state AS TEXT), 'dernier', 'premier') AS BLOB)"""
    sql(path, f"UPDATE stored_events SET state = {forged} WHERE instr(state, 'dernier')")
    for words in (["sheet", "Brann"], ["roll", "1d6"], ["backup", "copie.edad"]):
        status, _, said = shell(path, *words)
        assert status == 1 and "damaged" in said
    assert shell(path, "audit")[0] == 1
