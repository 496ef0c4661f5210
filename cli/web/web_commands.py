"""From a page's form to a command, and from its output to what the page shows.

A field's name says where its value goes, and a blank one is left out:

    line         a whole command, as it was typed
    do           a button's own words, as a JSON list, with `--` before its arguments
    argument     one more argument
    --flag       an option; `flag` holds one that takes no value
    list:--flag  an option for each value between commas
    all:--flag   one option, with the values of all the fields of that name
    side:NAME    the side that NAME fights on
    key:ID       a KEY=VALUE argument; `keys` holds several, as they were typed
"""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice

from edad.cli.language.call import Call
from edad.cli.language.context import Context
from edad.cli.language.dispatch import find_command, prepare
from edad.cli.language.lines import prepare_typed, reply_lines, warning_lines
from edad.cli.language.output import Output, layout
from edad.cli.language.registry import Spec
from edad.cli.language.words import split_words
from edad.ledger.core.audience import Audience
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal, RuleBroken

Fields = list[tuple[str, str]]
_MOST_LINES = 2000


def words_of(fields: Fields) -> list[str]:
    filled = [(name, value.strip()) for name, value in fields if value.strip()]
    if line := dict(filled).get("line"):
        return split_words(line)
    options, arguments = _button(dict(filled).get("do", ""))
    keys: list[str] = []
    gathered: dict[str, list[str]] = {}
    for name, value in filled:
        kind, _, what = name.partition(":")
        if name.startswith("--"):
            options.append(f"{name}={value}")
        elif kind == "flag":
            options.append(value)
        elif kind == "argument":
            arguments.append(value)
        elif kind == "list":
            options += (f"{what}={part.strip()}" for part in value.split(",") if part.strip())
        elif kind == "all":
            gathered.setdefault(what, []).append(value)
        elif kind == "side":
            gathered.setdefault(f"--side={value}", []).append(what)
        elif kind in ("key", "keys"):
            keys += [f"{what}={value}"] if what else split_words(value)
    options += (f"{flag}={','.join(values)}" for flag, values in gathered.items())
    # A key that was typed prevails over the button's own.
    typed = tuple(key.partition("=")[0] + "=" for key in keys)
    return [*options, "--", *(word for word in arguments if not word.startswith(typed)), *keys]


def _button(value: str) -> tuple[list[str], list[str]]:
    try:
        words = json.loads(value)
        "".join(words).encode()
    except (ValueError, TypeError, RecursionError):
        words = None
    if not words or not isinstance(words, list):
        raise Refusal("web.no-command")
    cut = words.index("--") if "--" in words else len(words)
    return words[:cut], words[cut + 1 :]


def request_id(viewer: Audience, request: str | None, content: object) -> str | None:
    """Includes the viewer, so that reusing another's request id does not reveal its outcome."""
    named = json.dumps([viewer, request, content])
    return sha256(named.encode()).hexdigest()[:24] if request else None


@dataclass(frozen=True)
class WebCommand:
    """A command from a page. `request` is the same when the page sends it again."""

    viewer: Audience
    language: str
    words: list[str]
    request: str | None = None
    # As it was typed at the console, where the short forms of the prompt work too.
    line: str | None = None

    @cached_property
    def spec(self) -> Spec | None:
        """None for help, and for whatever else does not begin with a command."""
        try:
            return find_command(self.words)[0][0] if self.words else None
        except Refusal:
            return None

    @property
    def only_reads(self) -> bool:
        return self.spec is not None and not self.spec.writes

    @property
    def id(self) -> str | None:
        return request_id(self.viewer, self.request, self.words)

    def prepared(self, context: Context) -> Call:
        """The command in the sender's own context, which shares the given one's campaign."""
        if not self.words:
            raise Refusal("web.no-command")
        own = Context(self.language, context.location, context.chance, self.viewer, confined=True)
        own.opened = context.opened
        # With no campaign yet, only `init` can run, and it has no short form.
        line = self.line if own.opened else None
        call = prepare_typed(own, line) if line and line.strip() else prepare(own, self.words)
        call.request = self.id
        return call


def reply(call: Call, output: Output) -> dict[str, object]:
    """Lines of plain text, each with its style, which the page sets as text."""
    language = call.language
    lines: list[tuple[str, str]] = list(islice(reply_lines(call, output), _MOST_LINES + 1))
    if lines[_MOST_LINES:]:
        lines[_MOST_LINES] = (Message("web.cut", most=_MOST_LINES).render(language), "warned")
    lines += ((text, "warned") for text in warning_lines(call, output))
    return {"ok": not output.status, "lines": lines}


def refused(refusal: Refusal, language: str) -> dict[str, object]:
    lines = [(text, "refused") for text, _ in layout(refusal.lines(), language)]
    return {"ok": False, "lines": lines, "may_overrule": isinstance(refusal, RuleBroken)}
