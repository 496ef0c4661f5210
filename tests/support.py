"""A GM who types commands as in a script."""

import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.output import layout
from edad.cli.language.words import split_words
from edad.ledger.core.faces import Chance
from edad.ledger.messages import render
from edad.ledger.refusal import Refusal

# For each system, a script that adds the PCs A, B and C and the NPCs X, Y and Z, ready to fight.
CASTS = Path(__file__).parent / "casts"


def assert_says(refusal, key, /, **values):
    said = {message.key: message.values for message in refusal.lines()}
    assert key in said, str(refusal)
    assert {name: render(said[key][name], "en") for name in values} == {
        name: render(value, "en") for name, value in values.items()
    }
    assert refusal.render("fr") != refusal.render("en")


class Game:
    def __init__(self, location, system="edad", *, seed=0, new=True):
        self.location = str(location)
        self.context = Context("en", self.location, Chance(seed))
        if new:
            self(f"init Essai --system {system}")

    def __call__(self, script):
        """Runs each line as a command of its own, and gives the JSON of the last."""
        data = None
        for words in filter(None, map(split_words, script.splitlines())):
            call = prepare(self.context, words)
            data = json.loads(call.run().to_json(call.language))
        return data

    def text(self, line):
        """What the terminal would show, warnings last."""
        call = prepare(self.context, split_words(line))
        output = call.run()
        shown = layout([*output.lines, *output.warnings], call.language)
        return "\n".join(text for text, _ in shown)

    def refused(self, line):
        """The message, in English, of a refusal that wrote nothing and that has a French one."""
        before = self.campaign.stream.head
        with pytest.raises(Refusal) as caught:
            self(line)
        self.campaign.refresh()
        assert self.campaign.stream.head == before
        assert caught.value.render("fr") != caught.value.render("en")
        return caught.value.render("en")

    def refuses(self, line, key, /, **values):
        """Asserts that a line is refused by this message, with these values, and writes nothing.

        A value is compared as it reads in English.
        """
        before = self.campaign.stream.head
        with pytest.raises(Refusal) as caught:
            self(line)
        self.campaign.refresh()
        assert self.campaign.stream.head == before
        assert_says(caught.value, key, **values)
        return caught.value

    @property
    def campaign(self):
        return self.context.campaign

    def reopen(self):
        self.context.close()

    def close(self):
        self.context.close()


@contextmanager
def scratch_game(system="edad", **more):
    """For property tests, whose examples cannot share a fixture."""
    with (
        TemporaryDirectory() as folder,
        closing(Game(Path(folder) / "c.edad", system, **more)) as game,
    ):
        yield game


def edad(*words, cwd, stdin=b"", **variables):
    """Runs the real command in a process of its own."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("EDAD_")}
    done = subprocess.run(
        [sys.executable, "-m", "edad.cli", *map(str, words)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        env=env | {"EDAD_LANG": "en"} | variables,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done
