"""Words as they are typed: by their ids in English, and by their names in French."""

import re

from edad.ledger.messages.catalogue import has
from edad.ledger.messages.message import Joined, Message

_WORD = re.compile(r"(?<![\w-])((?:--)?[a-z][a-z-]*)")


class Typed(Message):
    """English reads no text for it. One that has no text, such as a GM's own, reads as its id."""

    __slots__ = ("id",)

    def __init__(self, label: str, id: str) -> None:
        super().__init__(label)
        self.id = id

    def render(self, language: str) -> str:
        return self.id if language == "en" or not has(self.key) else super().render(language)


class Argument(Typed):
    """One word of a command, so in quotes if it has several."""

    __slots__ = ()

    def render(self, language: str) -> str:
        text = super().render(language)
        return text if all(sign.isalnum() or sign in "=+-_.,:" for sign in text) else f'"{text}"'


def label_of(word: str) -> str:
    """The catalogue key of an option, or of a command's word."""
    return f"typed.flag.{word[2:]}" if word.startswith("--") else f"typed.word.{word}"


def typed(form: str) -> Joined:
    """A command or an option, such as `fight next` or `--dc`, in the reader's language."""
    parts = enumerate(_WORD.split(form))
    return Joined((Typed(label_of(part), part) if n % 2 else part for n, part in parts), "")
