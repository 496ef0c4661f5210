"""What users stored with a release opens, whole, in this one."""

import json
import shutil
from contextlib import closing, contextmanager

import pytest

from edad.ledger.core.event import EVENT_CLASSES, Event
from edad.ledger.entries.events import EntryRecorded
from edad.ledger.messages import has
from edad.ledger.store.record import Record, write_body
from edad.ledger.store.types import all_types
from edad.ledger.story.events import NoteWritten
from released.freeze import HERE, SCHEMAS, schema_of
from support import Game

CAMPAIGNS = sorted(HERE.glob("format-*/*.edad"))
RELEASED = json.loads(SCHEMAS.read_text("utf-8"))


@contextmanager
def opened(file):
    with closing(Game(shutil.copy(file, file.name), new=False)) as game:
        yield game


def holds(found, expected):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], part) for key, part in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def test_no_stored_type_changes_without_a_new_version():
    types = all_types()
    assert sorted(types) == sorted(RELEASED), "run tests/released/freeze.py for a new type"
    assert [name for name, kind in types.items() if schema_of(kind) != RELEASED[name]] == []


def test_each_version_but_the_latest_has_an_upcaster():
    types = all_types()
    for name, kind in types.items():
        stem, _, version = name.rpartition(".v")
        assert ("upcast" in vars(kind)) == (f"{stem}.v{int(version) + 1}" in types), name


def test_an_old_version_is_upcast_on_reading_and_its_bytes_stay():
    class OldNote(Event):
        stored_as = "story.note-written.v0"
        words: tuple[str, ...]

        def upcast(self):
            return NoteWritten(text=" ".join(self.words))

    try:
        where = {"entry": "1", "audience": "table", "time": "T", "sender": "gm", "replaces": None}
        record = Record.following(None, write_body(event=OldNote(words=("a", "b")), **where))
        assert record.event == NoteWritten(text="a b")
        assert '"words"' in record.body
    finally:
        del EVENT_CLASSES[OldNote.stored_as]


def test_the_kept_campaigns_hold_every_type_of_event_and_of_command():
    held = set()
    for file in CAMPAIGNS:
        with opened(file) as game:
            for record in game.campaign.stream.forward():
                held.add(record.type)
                if isinstance(record.event, EntryRecorded):
                    record.event.to_command()
                    held.add(record.event.command)
    assert set(all_types()) - held == set()


@pytest.mark.parametrize("file", CAMPAIGNS, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_kept_campaign_gives_its_sheets_its_review_and_its_seal(file):
    expected = json.loads(file.with_suffix(".json").read_text("utf-8"))
    with opened(file) as game:
        for _ in ("as it was left", "rebuilt"):
            for line, answer in expected["answers"].items():
                assert holds(game(line), answer), line
            assert game(f'audit --seal "{expected["seal"]}"')["problems"] == []
            game("rebuild")
        assert game.text("export --lang fr") != game.text("export --lang en")
        assert game("note on reprend")["entry"]
    assert [key for key in expected["keys"] if not has(key)] == []


def test_entries_that_today_s_rules_refuse_do_not_stand_in_the_way():
    with opened(HERE / "format-1/reach.edad") as game:
        before = game("fight show")
        game("undo 4 --reason erreur")
        game("correct 10 --dice 97 --reason erreur")
        assert game("sheet Brann")["karma"] == 60
        assert game("fight show")["fighters"] == before["fighters"]
        game.refuses("undo 7 --reason erreur", "entry.in-the-way")
        assert game("audit")["problems"] == []
