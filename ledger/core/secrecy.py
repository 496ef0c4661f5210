"""`--secret` and `--to PLAYER`."""

from edad.ledger.core.audience import GM, player
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import pick
from edad.ledger.core.state.campaign import State
from edad.ledger.refusal import Refusal


def find_player(state: State, text: str) -> str:
    return pick("player", text, ((name, name) for name in state.players))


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
