"""A refusal or a warning for someone who types no command: its cause, less what to type."""

import re
from collections.abc import Iterator

from edad.ledger.messages import Joined, Message, Typed, has, render
from edad.ledger.messages.catalogue import template
from edad.ledger.messages.typed import label_of

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-zà-ÿ»])")
# An option, a key, or a command after a colon, which has no full stop.
_SYNTAX = r"(?<!\w)--\w|\w=|: .*[^.?!]$"
# What a text quotes of its own is a command. What a user wrote is in a blank.
_QUOTED = re.compile(r'"[a-z][^"{]*"|«\s[a-zà-ÿ][^»{]*»')
_KEY_IN_BRACKETS = re.compile(r" \(\w+=\w+\)")
_KEY = re.compile(r"(?<=\w)=(?=[\s,.]|$)")


def plainly(said: object, language: str) -> str:
    """`web.instead.KEY` words it afresh, where the cause itself is told in the terms of a line."""
    if isinstance(said, Joined):
        return render(said.separator, language).join(plainly(part, language) for part in said.parts)
    if isinstance(said, Typed):
        return _as_a_field(said, language)
    typed = re.compile("|".join([_SYNTAX, *map(re.escape, _quoted(said, language))]))
    if isinstance(said, Message):
        values = {name: _reworded(value, language) for name, value in said.values.items()}
        if has(instead := f"web.instead.{said.key}"):
            return Message(instead, **values).render(language)
        said = Message(said.key, **values)
    cause, *rest = _SENTENCE_END.split(_KEY_IN_BRACKETS.sub("", render(said, language)))
    return " ".join([_KEY.sub("", cause), *(more for more in rest if not typed.search(more))])


def _reworded(value: object, language: str) -> object:
    if isinstance(value, list | tuple):
        return [_reworded(part, language) for part in value]
    return plainly(value, language) if isinstance(value, Message | Joined) else value


def _as_a_field(word: Typed, language: str) -> str:
    """An option is named as a form names it."""
    if not word.key.startswith(label_of("--")):
        return word.render(language)
    field = f"offer.field.{word.id.removeprefix('--')}"
    return (Message(field) if has(field) else word).render(language).removeprefix("--")


def _quoted(said: object, language: str) -> Iterator[str]:
    if isinstance(said, Message) and has(said.key):
        yield from _QUOTED.findall(template(said.key, language))
        for value in said.values.values():
            yield from _quoted(value, language)
