"""House rules: the numbers and choices that a GM can change."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from edad.ledger.core.keys import is_yes
from edad.ledger.core.names import exact_word, labelled, pick_word
from edad.ledger.core.numbers import LARGEST, is_whole, whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System, load_system
from edad.ledger.messages import Typed, has
from edad.ledger.refusal import Refusal

# Takes what was typed and the option's key; returns the value as it is stored.
Reader = Callable[[str, str], str]


class Option(NamedTuple):
    """`meaning` is a catalogue key, under which `title` may name it in a few words."""

    key: str
    default: str
    read: Reader
    meaning: str

    def value(self, state: State) -> str:
        return state.options.get(self.key, self.default)

    def number(self, state: State) -> int:
        return int(self.value(state))

    def is_on(self, state: State) -> bool:
        return self.value(state) == "on"


@dataclass(eq=False, repr=False)
class Bounded:
    least: int
    most: int

    def __call__(self, text: str, key: str) -> str:
        return str(whole(text, key, self.least, self.most))


@dataclass(eq=False, repr=False)
class Listed:
    prefix: str
    ids: tuple[str, ...]

    def __call__(self, text: str, key: str) -> str:
        return pick_word("value", text, labelled(self.prefix, self.ids))


def number(least: int = -LARGEST, most: int = LARGEST) -> Reader:
    return Bounded(least, most)


def one_of(prefix: str, *ids: str) -> Reader:
    return Listed(prefix, ids)


def switch(text: str, key: str) -> str:
    return "on" if is_yes(text, key) else "off"


def fraction(text: str, key: str) -> str:
    """Reads 1/10, 0.1, 0,1 and 10%."""
    plain = "".join(text.split()).replace(",", ".")
    # An exponent could ask for a number with a billion digits.
    if len(plain) <= 12 and "e" not in plain.lower():
        try:
            value = Fraction(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1)
        except (ValueError, ZeroDivisionError):
            pass
        else:
            if 0 <= value <= 100:
                return str(value)
    raise Refusal("input.not-fraction", what=key, text=text)


def _hit_points(text: str, key: str) -> str:
    """All of them, a share of the maximum, or so many."""
    if is_whole(text):
        return str(whole(text, key, 0))
    if exact_word(text, labelled("option.value", ["all"])):
        return "all"
    share = fraction(text, key)
    return share if Fraction(share) < 1 else "all"


KARMA_START = Option("karma.start", "60", number(), "option.karma-start")
KARMA_FRACTION = Option("karma.fraction", "1/10", fraction, "option.karma-fraction")
DISASTER_AT = Option("karma.disaster-at", "-5", number(most=0), "option.disaster-at")
MISSING_DICE = Option(
    "dice.missing", "roll", one_of("option.value", "roll", "ask"), "option.missing-dice"
)
REST_HEAL = Option("rest.heal", "all", _hit_points, "option.rest-heal")


def options_of(state: State) -> dict[str, Option]:
    shared = (KARMA_START, KARMA_FRACTION, DISASTER_AT, MISSING_DICE, REST_HEAL)
    return {option.key: option for option in (*shared, *load_system(state.system).options)}


def option_name(key: str) -> Typed:
    return Typed(f"typed.setting.{key}", key)


def value_name(system: System, key: str, value: str) -> Typed:
    """A system's own options have its own words."""
    labels = [f"option.value.{value}", system.words.label("value", value)]
    if any(option.key == key for option in system.options):
        labels.reverse()
    return Typed(next(filter(has, labels), ""), value)
