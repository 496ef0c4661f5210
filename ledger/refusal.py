"""The one way to say no: a cause and a remedy, in no language yet."""

from edad.ledger.messages import Message
from edad.ledger.messages.passwords import hide_passwords


class Refusal(Exception):
    """Nothing was written. `place` is the file and line at fault, when there is one."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.message = Message(key, **values)
        self.place: Message | None = None
        # What a caller that knows more has to add.
        self.remarks: list[Message] = []

    @property
    def is_of_storage(self) -> bool:
        """Such a refusal may name the GM's files or server."""
        return self.message.key.startswith("store.")

    def lines(self) -> list[Message]:
        return [*filter(None, [self.place]), self.message, *self.remarks]

    def render(self, language: str) -> str:
        # It may quote what was typed, and a server's address may have been typed anywhere.
        return hide_passwords("\n".join(line.render(language) for line in self.lines()))

    def __str__(self) -> str:
        return self.render("en")


class RuleBroken(Refusal):
    """A refusal by a game rule, which the GM may overrule."""

    def lines(self) -> list[Message]:
        return [*super().lines(), Message("input.overrule")]
