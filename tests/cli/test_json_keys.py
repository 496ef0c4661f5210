"""The reference names every JSON key that a command gives, and no other."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest

from edad.cli.desktop import icons, running
from edad.cli.language.json_keys import keys_of, shapes
from edad.cli.language.registry import all_specs
from edad.cli.language.words import split_words
from edad.ledger.core.system import SYSTEMS
from support import Game, edad

TESTS = Path(__file__).parents[1]
SPECS = {spec.name: spec for spec in all_specs()}
KEYS = {name: keys_of(spec) for name, spec in SPECS.items()}
# With the examples, these scripts hold each command that records.
RELEASED = (
    *("actions", "asking", "belongings", "classic", "edad"),
    *("encounters", "event", "groups", "memory", "merged"),
)


@dataclass(eq=False)
class Key:
    """`shapes` have their keys here too. Each of them is a key with no step of its own."""

    place: str
    inner: dict = field(default_factory=dict)
    shapes: dict = field(default_factory=dict)

    def down(self, path):
        key = self
        for step in re.findall(r"\[\]|[^.[]+", path):
            key = key.inner.setdefault(step, Key(f"{key.place} {step}"))
        return key

    def all(self):
        for key in (*self.inner.values(), *self.shapes.values()):
            yield key
            yield from key.all()


def read(title, text):
    """A list of the reference, as a tree."""
    levels = [[root := Key(f"{title}:")]]
    for line in text.splitlines():
        indent, _, words = line.partition("- ")
        parents = levels[depth := len(indent) // 2]
        paths = re.findall("`(.+?)`", words.partition(": ")[0]) if words[0] == "`" else [""]
        levels[depth + 1 :] = [[parent.down(path) for parent in parents for path in paths]]
        for name in re.findall(r"\[([a-z ]+)\](?!\()", words):
            for key in levels[-1]:
                key.shapes[name] = Key(f"{key.place} [{name}]")
    return root


class Reference:
    """Holds answers against the lists, and remembers which keys they gave."""

    def __init__(self, lists):
        self.commands = {name: read(name, text) for name, text in lists.items()}
        self.shapes = {
            (system, name): read(f"{name} in {system or 'any system'}", text)
            for system in (None, *SYSTEMS)
            for name, text in shapes(system).items()
        }
        self.given, self.undocumented, self.ran = set(), set(), set()

    def check(self, command, data, system="edad"):
        self.ran.add(command)
        self._walk([self.commands[command]], data, command, system)

    def _inner(self, key, system, through=()):
        for step, inner in key.inner.items():
            yield step, inner, through
        for name, mention in key.shapes.items():
            for owner in (None, system):
                if shape := self.shapes.get((owner, name)):
                    yield from self._inner(shape, system, (*through, mention))

    def _walk(self, keys, value, path, system):
        # The stored format has a page and tests of its own.
        if not isinstance(value, dict | list) or path == "log entries [] events []":
            return
        known = [found for key in keys for found in self._inner(key, system)]
        # Where some keys are named, a word in capitals excuses no other.
        is_map = isinstance(value, dict) and all(step.isupper() for step, _, _ in known)
        steps = value.items() if isinstance(value, dict) else (("[]", v) for v in value or [None])
        for step, inner in steps:
            found = [(key, through) for name, key, through in known if is_map or name == step]
            self.given.update(each for key, through in found for each in (key, *through))
            if found:
                self._walk([key for key, _ in found], inner, f"{path} {step}", system)
            else:
                self.undocumented.add(f"{path} {step}")

    def never_given(self):
        roots = (*self.commands.values(), *self.shapes.values())
        return [key.place for root in roots for key in root.all() if key not in self.given]


@cache
def command_of(first, second=""):
    return f"{first} {second}" if f"{first} {second}" in SPECS else first


def play(reference, game, script):
    for line in script.splitlines():
        if words := split_words(line):
            data = game(line)
            reference.check(command_of(*words[:2]), data, game.campaign.state().system)


def play_the_scripts(reference, tmp_path, monkeypatch):
    scripts = [TESTS.parent / f"examples/{system}.txt" for system in SYSTEMS]
    scripts += [TESTS / f"released/format-1/{name}.txt" for name in RELEASED]
    for number, script in enumerate(scripts):
        monkeypatch.chdir(shutil.copytree(TESTS / "released/files", tmp_path / str(number)))
        game = Game("c.edad", new=False, seed=int(script.parent.name == "examples"))
        play(reference, game, script.read_text("utf-8"))
        for name in game("character list")["characters"]:
            play(reference, game, f'sheet "{name}"')
        play(reference, game, "purse")
        game.close()


def play_the_rest(reference, monkeypatch):
    game = Game("c.edad", new=False, seed=1)
    reference.check("demo", game("demo"))
    play(reference, game, (TESTS / "cli/json_keys.txt").read_text("utf-8"))
    Path("script.txt").write_text("roll 1d6", "utf-8")
    monkeypatch.setattr("edad.cli.language.commands.export._post", lambda *_: 1)
    play(reference, game, "run script.txt\nexport --post nowhere")
    play(reference, game, "desktop icon\ndesktop stop")
    Path("cut.jsonl").write_bytes(b"\n".join(Path("all.jsonl").read_bytes().split(b"\n")[:9]))
    play(reference, game, "verify cut.jsonl")
    for flag in ("--help", "--version"):
        reference.check("help", game(flag))
    game.context.announce = lambda output, *_: reference.check("desktop open", output.to_data())
    monkeypatch.setattr(running, "_serve", lambda language, show: show("link"))
    monkeypatch.setattr("webbrowser.open", lambda link: None)
    with pytest.raises(SystemExit):
        game("desktop open")
    game.close()
    reference.check("play", json.loads(edad("-c", "demo.edad", "play", "--json", cwd=".").stdout))
    serve = [sys.executable, "-m", "edad.cli", "-c", "demo.edad", "serve", "--port", "0", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            reference.check("serve", json.loads(server.stdout.readline()))
        finally:
            server.kill()


def test_every_key_that_is_given_is_documented_and_the_reverse(tmp_path, monkeypatch):
    for name in ("HOME", "APPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "EDAD_LINKS"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for finder in ("user_data_path", "user_desktop_path"):
        monkeypatch.setattr(icons, finder, lambda **_: tmp_path / "home")
    reference = Reference(KEYS | {"help": "- the keys of [the help]"})
    play_the_rest(reference, monkeypatch)
    play_the_scripts(reference, tmp_path, monkeypatch)
    faults = {
        "never run: add it to json_keys.txt": sorted(SPECS.keys() - reference.ran),
        "not documented: add it to `json` in the command's help": sorted(reference.undocumented),
        "never given": reference.never_given(),
    }
    assert not any(faults.values()), json.dumps(faults, ensure_ascii=False, indent=1)


def test_a_key_too_many_and_a_key_too_few_are_both_found():
    reference = Reference({"x": "- `kept`, `lost`\n- `by.NAME`: [a finding]"})
    reference.check("x", {"kept": [], "by": {"Brann": {"entry": "1", "new": 2}}})
    assert reference.undocumented == {"x kept []", "x by Brann new"}
    assert {"x: lost", "a finding in any system: message"} <= set(reference.never_given())
    assert "x: kept" not in reference.never_given()
