"""A sentence before it has a language.

In a template, `{n:+}` always shows the sign, `{n:one|many}` picks a word by number, and
`{name:^}` starts with a capital. In French, "de" and "que" are elided before a value's vowel.
Values are never read as templates, so users' text stays text.
"""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from string import Formatter

from edad.ledger.messages.catalogue import has, template

_ELIDING = re.compile(r"\b(?:[Dd]|[Qq]u)e $")
# A Y before a consonant is one: d'Ysolde, but de Yann. An H may go either way, and is left.
_VOWEL = r"(?i)[aeiouàâäéèêëîïôöùûüœæ]|y[^aeiouéè]"


class Message:
    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def render(self, language: str) -> str:
        text = ""
        for literal, elided, name, style in _pieces(self.key, language):
            value = render(self.values[name], language, style) if name else ""
            text += (elided if elided and re.match(_VOWEL, value) else literal) + value
        return text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, {self.values!r})"


class Joined:
    """Values with a separator of their own; a plain list is joined by commas."""

    __slots__ = ("parts", "separator")

    def __init__(self, parts: Iterable[object], separator: str | Message = " ") -> None:
        self.parts = list(parts)
        self.separator = separator


def first_few(items: Sequence[object], most: int) -> list[object]:
    """With an ellipsis in place of the rest."""
    return [*items[:most], "…"] if len(items) > most else list(items)


def word(label: str) -> Message | str:
    """A rule word such as `edad.skill.axe`. One that a GM added reads as it was written."""
    return Message(label) if has(label) else label.split(".", 2)[-1]


@cache
def _pieces(key: str, language: str) -> list[tuple[str, str | None, str | None, str]]:
    """Each literal, its form before a vowel, and the blank that follows it."""
    parsed = Formatter().parse(template(key, language))
    return [(text, _elided(text, language), name, style or "") for text, name, style, _ in parsed]


def _elided(literal: str, language: str) -> str | None:
    return f"{literal[:-2]}'" if language == "fr" and _ELIDING.search(literal) else None


def _number(value: int | Decimal, language: str, style: str) -> str:
    if "|" in style:
        one, many = style.split("|")
        singular = -2 < value < 2 if language == "fr" else value in (1, -1)
        return one if singular else many
    digits = format(abs(value), "f" if isinstance(value, Decimal) else "d")
    sign = "−" if value < 0 else "+" if style == "+" else ""
    return sign + (digits.replace(".", ",") if language == "fr" else digits)


def render(value: object, language: str, style: str = "") -> str:
    """Any value of a message, as text."""
    if isinstance(value, str):
        text = value
    elif isinstance(value, Message):
        text = value.render(language)
    elif isinstance(value, int | Decimal):
        text = _number(value, language, style)
    elif isinstance(value, Joined):
        text = render(value.separator, language).join(render(p, language) for p in value.parts)
    elif isinstance(value, list | tuple):
        text = ", ".join(render(part, language) for part in value)
    elif isinstance(value, date) and language == "fr":
        text = f"{value:%d/%m/%Y}"
    else:
        text = "" if value is None else str(value)
    return text[:1].upper() + text[1:] if style == "^" else text
