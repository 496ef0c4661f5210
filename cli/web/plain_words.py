"""A refusal or a warning for someone who types no command: its cause, less what to type."""

import re
from collections.abc import Iterator

from edad.ledger.messages import Message, has
from edad.ledger.messages.catalogue import template

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-zà-ÿ»])")
_SYNTAX = r"(?<!\w)--\w|\w=|: edad "
# What a text quotes of its own is a command. What a user wrote is in a blank.
_QUOTED = re.compile(r'"[a-z][^"{]*"|«\s[a-zà-ÿ][^»{]*»')


def plainly(message: Message, language: str) -> str:
    """`web.instead.KEY` words it afresh, where the cause itself is told in the terms of a line."""
    if has(instead := f"web.instead.{message.key}"):
        return Message(instead, **message.values).render(language)
    typed = re.compile("|".join([_SYNTAX, *map(re.escape, _quoted(message, language))]))
    cause, *rest = _SENTENCE_END.split(message.render(language))
    return " ".join([cause, *(sentence for sentence in rest if not typed.search(sentence))])


def _quoted(message: Message, language: str) -> Iterator[str]:
    yield from _QUOTED.findall(template(message.key, language))
    for value in message.values.values():
        if isinstance(value, Message):
            yield from _quoted(value, language)
