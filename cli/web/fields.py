"""The fields that a page sends, and the words of the command that they may spell.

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
from hashlib import sha256

from edad.cli.language.words import split_words
from edad.ledger.core.audience import Audience
from edad.ledger.refusal import Refusal

Fields = list[tuple[str, str]]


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
