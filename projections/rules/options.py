"""The options of a campaign, as they are set."""

from dataclasses import dataclass

from edad.ledger.core.options import options_of
from edad.ledger.messages import Message
from edad.ledger.story.commands import find_option
from edad.projections.view import View


@dataclass(frozen=True)
class Setting:
    key: str
    value: str
    default: str
    meaning: Message

    def to_json(self) -> dict[str, object]:
        return {"value": self.value, "default": self.default, "meaning": self.meaning}


def settings(view: View, typed: str | None = None) -> list[Setting]:
    """Every option, or the one that was typed."""
    state = view.state
    options = options_of(state)
    shown = [options[find_option(state, typed)]] if typed else list(options.values())
    return [Setting(o.key, o.value(state), o.default, Message(o.meaning)) for o in shown]
