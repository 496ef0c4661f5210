"""One command from the operating system's shell: its streams, its language and its status."""

import io
import locale
import os
import sys
from contextlib import suppress

from edad.cli.desk import Desk
from edad.cli.dispatch import prepare
from edad.cli.terminal import ask_face, complain, progress, show
from edad.cli.usage import Usage
from edad.ledger.dice.faces import Chance
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


def default_language() -> str:
    variables = ("EDAD_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), None)
    if name is None:
        # Windows sets none of them, and says "French_France".
        with suppress(ValueError):
            name = locale.getlocale()[0]
    return "fr" if (name or "").lower().startswith("fr") else "en"


def _readable(word: str) -> str:
    """Bytes that are not UTF-8 come from a terminal set to a Western code page."""
    try:
        word.encode()
    except UnicodeEncodeError:
        return word.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return word


def _take_campaign(words: list[str]) -> str | None:
    for index, word in enumerate(words):
        flag, equals, value = word.partition("=")
        if flag in ("-c", "--campaign"):
            if not equals and index + 1 == len(words):
                raise Usage("usage.needs-value", option=flag)
            del words[index]
            return value if equals else words.pop(index)
        if not word.startswith("-") and words[index - 1 : index] != ["--lang"]:
            break
    return os.environ.get("EDAD_CAMPAIGN") or None


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    desk = Desk(default_language())
    desk.watcher = lambda total: progress(Message("usage.reading").render(desk.language), total)
    try:
        words = list(arguments)
        desk.location = _take_campaign(words)
        if sys.stdin and sys.stdin.isatty():
            desk.chance = Chance(ask=lambda die: ask_face(die, desk.language))
        call = prepare(desk, [_readable(word) for word in words], set_language=True)
        output = call.run()
        show(output, call.language, as_json=call.json)
        return output.status
    except Refusal as refusal:
        complain(refusal.render(desk.language))
        return 2 if isinstance(refusal, Usage) else 1
    except KeyboardInterrupt:
        complain(Refusal("usage.interrupted").render(desk.language))
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        desk.close()
