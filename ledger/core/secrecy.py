"""`--secret` and `--to PLAYER`."""

from edad.ledger.core.audience import GM, player
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.lookup import find_player
from edad.ledger.refusal import Refusal


class Hideable(Command):
    secret: bool = False
    to: str | None = None

    def hide(self, d: Decision) -> None:
        if (to := self.to) is None:
            d.secrecy = GM if self.secret else None
        elif self.secret:
            raise Refusal("story.secret-and-whisper")
        else:
            d.secrecy = player(d.resolve(f"player:{to}", lambda: [find_player(d.state, to)])[0])
