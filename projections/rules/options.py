"""The options of a campaign, as they are set."""

from dataclasses import dataclass

from edad.ledger.core.options import Option, option_name, options_of, value_name
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message, Typed
from edad.ledger.story.commands import find_option
from edad.projections.view import View


@dataclass(frozen=True)
class Setting:
    key: str
    value: str
    default: str
    meaning: Message
    # The key, the value and the default, as they are typed in the reader's language.
    shown: tuple[Typed, Typed, Typed]

    def to_json(self) -> dict[str, object]:
        return {"value": self.value, "default": self.default, "meaning": self.meaning}


def settings(view: View, typed: str | None = None) -> list[Setting]:
    """Every option, or the one that was typed."""
    state = view.state
    options = options_of(state)
    shown = [options[find_option(state, typed)]] if typed else list(options.values())
    system = load_system(state.system)

    def setting(option: Option) -> Setting:
        key, value, default = option.key, option.value(state), option.default
        names = option_name(key), value_name(system, key, value), value_name(system, key, default)
        return Setting(key, value, default, Message(option.meaning), names)

    return [*map(setting, shown)]
