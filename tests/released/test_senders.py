"""The first release stored a sender as it was given, even where that broke the JSON."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from edad.ledger.entries import writing
from edad.ledger.store.record import write_body
from edad.ledger.story.events import NoteWritten
from support import Game

SENDERS = ["player:NAS\\anne", "player:a\\", "player:a\\nb", "player:a\nb"]


@pytest.mark.parametrize("sender", [*SENDERS, 'player:"a"', ""])
def test_no_body_is_written_that_would_read_back_otherwise(sender):
    where = {"entry": "1", "audience": "table", "time": "T", "replaces": None}
    with pytest.raises(ValueError, match="envelope"):
        write_body(event=NoteWritten(text="a"), sender=sender, **where)


@pytest.mark.parametrize("sender", SENDERS)
def test_a_campaign_that_holds_one_is_read_exported_and_restored(game, sender, monkeypatch):
    def as_released(**parts):
        return write_body(**parts).replace('"sender":"gm"', f'"sender":"{sender}"')

    with monkeypatch.context() as patch:
        patch.setattr(writing, "write_body", as_released)
        game("note la porte grince")
    seal = game("seal")["seal"]
    game.reopen()
    assert json.dumps(sender) in json.dumps(game("log"))
    game("export --format jsonl -o tout.jsonl")
    text = Path("tout.jsonl").read_text("utf-8")
    assert sender in [json.loads(line)["body"]["sender"] for line in text.splitlines()[1:-1]]
    assert game(f'verify tout.jsonl --seal "{seal}"')["problems"] == []
    with closing(Game("rendue.edad", new=False)) as restored:
        restored("restore tout.jsonl")
        assert restored(f'audit --seal "{seal}"')["problems"] == []
    Path("faux.jsonl").write_text(text.replace('grince"', 'claque"'), "utf-8")
    assert game("verify faux.jsonl")["problems"]
