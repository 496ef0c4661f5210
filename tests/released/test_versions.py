"""A later version of any stored type changes no reading of what was stored before it."""

import json
import re
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from edad.ledger.campaign import Campaign
from edad.ledger.core.command import COMMAND_CLASSES, Command
from edad.ledger.core.event import EVENT_CLASSES, Event
from edad.ledger.store import types
from edad.ledger.store.chains import pin
from edad.ledger.store.record import Record
from released.freeze import HERE
from support import Game

CAMPAIGNS = sorted(HERE.glob("format-*/*.edad"), key=lambda file: file.stat().st_size)
LATEST = {n: stored for n, stored in types.all_types().items() if "upcast" not in vars(stored)}
READINGS = ["stats", "log", "audit", "export --format csv"]
MORE_READINGS = [
    *("status", "character list --all", "fight show", "karma review --all"),
    *("log --kind roll", "log --as table", "stats --as table", "karma review --all --as table"),
    *("export --format md", "export --format bbcode", "export --format html"),
]
_HASHED = re.compile(r"\b[0-9a-f]{4}(-[0-9a-f]{4})+\b", re.IGNORECASE)


def _later(name, steps):
    kind, _, version = name.rpartition(".v")
    return f"{kind}.v{int(version) + steps}"


def _forget_types():
    for function in vars(types).values():
        getattr(function, "cache_clear", lambda: None)()


@pytest.fixture
def add_versions():
    """The released shape upcasts to one that wraps its fields, and that one to today's class."""

    def add(patch, name):
        latest = LATEST[name]
        is_event = issubclass(latest, Event)
        base, table = (Event, EVENT_CLASSES) if is_event else (Command, COMMAND_CLASSES)
        for steps in range(3):
            patch.setitem(table, _later(name, steps), latest)
        patch.setattr(latest, "stored_as", _later(name, 2))

        class Wrapped(base):
            stored_as = _later(name, 1)
            wrapped: dict[str, Any]
            # The first event's, which every version keeps.
            format: int | None = None

            def upcast(self):
                return latest.model_validate_json(json.dumps(self.wrapped))

        class Released(base, extra="allow"):
            stored_as = name

            def upcast(self):
                return Wrapped(wrapped=self.to_data())

        _forget_types()

    yield add
    _forget_types()


@cache
def _bodies(file):
    with Campaign.open(file, read_only=True) as campaign:
        return [record.body for record in campaign.stream.forward()]


def _holding(name):
    for file in CAMPAIGNS:
        if any(f'"{name}"' in body for body in _bodies(file)):
            return file
    return pytest.skip("no kept campaign holds it, which test_released.py reports")


def _rewritten(file, name):
    """The campaign as it would be, had that type been stored in its wrapped version."""

    def wrap(holder, type_key, data_key):
        if holder.get(type_key) == name:
            data = holder.get(data_key, {})
            kept = {"format": data["format"]} if "format" in data else {}
            holder |= {type_key: _later(name, 1), data_key: {"wrapped": data, **kept}}

    last = salt = None
    for body in map(json.loads, _bodies(file)):
        data, kind = body["data"], body["type"].rpartition(".")[0]
        if kind == "entry.salted":
            salt = data["salt"]
        elif kind == "entry.pinned":
            data["pin"] = pin(salt, last.full_hash)
        elif kind == "entry.recorded":
            wrap(data, "command", "arguments")
        elif kind == "entry.shown":
            for copy in data["events"]:
                wrap(copy, "type", "data")
        wrap(body, "type", "data")
        text = json.dumps(body, ensure_ascii=False, separators=(",", ":"))
        yield (last := Record.following(last, text))


def _read(file, lines, records=None):
    with TemporaryDirectory() as folder:
        copy = Path(folder, file.name)
        if records:
            with Campaign.new(copy) as campaign:
                campaign.database.create(records)
        else:
            shutil.copy(file, copy)
        with closing(Game(copy, new=False)) as game:
            said = {line: game.text(line).replace(folder, "") for line in lines}
    return {line: _HASHED.sub("", text) for line, text in said.items()}


@cache
def _released(file):
    return _read(file, READINGS)


@pytest.mark.parametrize("file", CAMPAIGNS, ids=lambda file: file.stem)
def test_every_type_at_once_is_read_through_two_later_versions(file, add_versions, monkeypatch):
    lines = [*READINGS, *MORE_READINGS, "export --format jsonl"]
    before = _read(file, lines)
    for name in LATEST:
        add_versions(monkeypatch, name)
    assert _read(file, lines) == before


@pytest.mark.parametrize("name", [n for n in LATEST if issubclass(LATEST[n], Event)])
def test_each_event_in_turn_is_read_from_another_shape(name, add_versions, monkeypatch):
    file = _holding(name)
    before = _released(file)
    add_versions(monkeypatch, name)
    assert _read(file, READINGS, _rewritten(file, name)) == before


@pytest.mark.parametrize("name", [n for n in LATEST if issubclass(LATEST[n], Command)])
def test_each_command_in_turn_is_decided_again_from_another_shape(name, add_versions, monkeypatch):
    file = _holding(name)
    before = _released(file)["audit"]
    add_versions(monkeypatch, name)
    assert _read(file, ["audit"], _rewritten(file, name)) == {"audit": before}
