"""One command from the operating system's shell: its streams, its language and its status."""

import locale
import os
import sys
from contextlib import suppress

from edad.cli.language.context import Context
from edad.cli.language.dispatch import LANGUAGE_FLAGS, prepare
from edad.cli.language.parsing import CAMPAIGN_FLAGS
from edad.cli.language.usage import Usage
from edad.cli.progress import DISPLAY, progress
from edad.cli.terminal.bar import progress_bar
from edad.cli.terminal.console import ask, ask_face, complain, show
from edad.cli.terminal.streams import prepare_streams, silence
from edad.ledger.core.faces import Chance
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
        if flag in CAMPAIGN_FLAGS:
            if not equals and index + 1 == len(words):
                raise Usage("usage.needs-value", option=flag)
            del words[index]
            return value if equals else words.pop(index)
        if not word.startswith("-") and not (index and words[index - 1] in LANGUAGE_FLAGS):
            break
    return os.environ.get("EDAD_CAMPAIGN") or None


def run(arguments: list[str]) -> int:
    prepare_streams()
    DISPLAY.set(progress_bar)
    context = Context(default_language(), announce=show)
    context.watcher = lambda total: progress(
        Message("usage.reading").render(context.language), total
    )
    try:
        words = list(arguments)
        context.location = _take_campaign(words)
        if sys.stdin.isatty():
            context.chance = Chance(ask=lambda die: ask_face(die, context.language))
            context.ask = ask if sys.stdout.isatty() else None
        call = prepare(context, [_readable(word) for word in words], set_language=True)
        output = call.run()
        show(output, call.language, as_json=call.json)
        return output.status
    except Refusal as refusal:
        complain(refusal.render(context.language))
        return 2 if isinstance(refusal, Usage) else 1
    except KeyboardInterrupt:
        complain(Refusal("usage.interrupted").render(context.language))
        return 130
    except BrokenPipeError:
        silence(sys.stdout)
        return 0
    finally:
        context.close()
