"""`--secret` and `--to PLAYER`."""

from edad.ledger.audience import GM, player
from edad.ledger.decision import Decision
from edad.ledger.model import Command
from edad.ledger.names import pick
from edad.ledger.refusal import Refusal
from edad.ledger.state import State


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
