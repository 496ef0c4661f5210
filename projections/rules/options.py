"""The options of a campaign, as they are set."""

from dataclasses import dataclass

from edad.ledger.core.options import Option, options_of
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message, Typed, has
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

    def spelt(option: Option, value: str) -> Typed:
        """A system's own options have its own words."""
        labels = [f"option.value.{value}", system.words.label("value", value)]
        labels = labels[::-1] if option in system.options else labels
        return Typed(next(filter(has, labels), ""), value)

    def setting(option: Option) -> Setting:
        key, value, default = option.key, option.value(state), option.default
        names = (Typed(f"typed.setting.{key}", key), spelt(option, value), spelt(option, default))
        return Setting(key, value, default, Message(option.meaning), names)

    return [*map(setting, shown)]
