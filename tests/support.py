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
from edad.ledger.messages import Joined, Message, render
from edad.ledger.refusal import Refusal

# For each system, a script that adds the PCs A, B and C and the NPCs X, Y and Z, ready to fight.
CASTS = Path(__file__).parent / "casts"


def within(value):
    """A value of a message, and all that is nested in it."""
    yield value
    match value:
        case Message():
            parts = value.values.values()
        case Joined():
            parts = value.parts
        case list() | tuple():
            parts = value
        case _:
            parts = ()
    for part in parts:
        yield from within(part)


def _fits(value, expected):
    if isinstance(expected, set):
        return all(any(_fits(part, each) for part in within(value)) for each in expected)
    if isinstance(expected, Message):
        return any(
            all(_fits(part.values[name], each) for name, each in expected.values.items())
            for part in within(value)
            if isinstance(part, Message) and part.key == expected.key
        )
    return render(value, "en") == render(expected, "en")


def assert_says(refusal, key, /, **values):
    """Asserts that a refusal holds this message, at any depth, and that it has a French text.

    `key` may be a whole `Message`. Only the values that are given are compared: a `Message` as
    this one is, a set as some of a list's parts, and any other as it reads in English.
    """
    expected = key if isinstance(key, Message) else Message(key, **values)
    assert _fits(refusal.lines(), expected), f"{expected} is not in {refusal.lines()}"
    assert refusal.render("fr") != refusal.render("en")


@contextmanager
def refusing(key, /, **values):
    """Asserts that the block is refused by this message."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert_says(caught.value, key, **values)


class Clock:
    """Stands in for the `time` module. It moves on by `tick` at each look, and when slept on."""

    def __init__(self, tick=0.0):
        self.now, self.tick = 0.0, tick

    def monotonic(self):
        self.now += self.tick
        return self.now

    def sleep(self, seconds):
        self.now += seconds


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

    def refuses(self, line, key, /, **values):
        """The refusal of a line that writes nothing. See `assert_says` for what it must say."""
        before = self.campaign.stream.head
        with refusing(key, **values) as caught:
            self(line)
        self.campaign.refresh()
        assert self.campaign.stream.head == before
        return caught.value

    def lengthen(self, events):
        """Adds at least this many events, in the quickest way: as imported rolls."""
        Path("filler.csv").write_text("Name,Total\n" + "Filler,1\n" * events, "utf-8")
        self("import rolls filler.csv")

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


def interviewed(game, *answers):
    """Gives the questions and the texts that are shown, in their order."""
    waiting, seen = iter(answers), []

    def show(output, language, _):
        seen.extend(text for text, _ in layout(output.lines, language))

    game.context.announce = show
    game.context.ask = lambda question: seen.append(question) or next(waiting)
    return seen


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
