import re

from edad.ledger.messages import Joined, Message, typed
from edad.ledger.refusal import Refusal


class Usage(Refusal):
    """A command that is not well formed. `hint` shows how it should be."""

    hint: Message | None = None

    def lines(self) -> list[Message]:
        return [*super().lines(), *filter(None, [self.hint])]


def blanks(form: str) -> Joined:
    """A command's form, with its words and its blanks (NAME, FILE…) in the reader's language."""
    parts = enumerate(re.split("([A-Z]{2,})", form))
    return Joined(
        (Message(f"help.blank.{part}") if n % 2 else typed(part) for n, part in parts), ""
    )


def one_of(*forms: str) -> Usage:
    return Usage("usage.one-of", options=[*map(blanks, forms)])
