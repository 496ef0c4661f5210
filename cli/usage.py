from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


class Usage(Refusal):
    """A command that is not well formed. `hint` shows how it should be."""

    hint: Message | None = None

    def lines(self) -> list[Message]:
        return [*super().lines(), *filter(None, [self.hint])]
