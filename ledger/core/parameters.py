"""What a command may be given. One declaration serves the rules, the forms and the permissions."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from edad.ledger.core.keys import read_keys
from edad.ledger.core.numbers import LARGEST, whole
from edad.ledger.messages import Message, Typed, word

# The value of `several` is the options chosen, between commas. `prose` may have several lines.
Kind = Literal["choice", "several", "yes-no", "number", "dice", "text", "prose", "date"]
Options = tuple[tuple[str, object], ...]


class Parameter(NamedTuple):
    """`label` is a catalogue key: a subject, a kind of word, then the parameter's id.

    What a character does, with what, and what it spends is `for_players`. A number to add, to
    beat or to deal, or a favourable position, is the GM's to give.
    """

    label: str
    kind: Kind
    for_players: bool = False
    default: str | None = None
    required: bool = False
    least: int = -LARGEST
    most: int = LARGEST
    # Each value of a choice, with its name. For a text, they are only suggestions.
    options: Options = ()
    # Points that the action spends. To spend none is a ruling, which a player cannot make.
    is_price: bool = False
    # A number that may be given as the name of a stat.
    may_be_stat: bool = False
    # A field of the command itself, and not one of its KEY=VALUE keys.
    is_field: bool = False
    # In place of the label's text, where the name is a character's or a cult's.
    name: object = None
    # Seldom given, so a form keeps it out of the way.
    rare: bool = False
    # Often given, so even a long form shows it.
    usual: bool = False
    # Whether it is asked at all, given the values of the others.
    applies: Callable[[Mapping[str, str]], bool] | None = None

    @property
    def id(self) -> str:
        return self.label.split(".", 2)[2]

    @property
    def title(self) -> object:
        return self.name or word(self.label)

    def number(self, text: str | int) -> int:
        return whole(text, Typed(self.label, self.id), self.least, self.most)


def field(id: str, kind: Kind, **more: Any) -> Parameter:
    return Parameter(f"offer.field.{id}", kind, is_field=True, **more)


def price(label: str, least: int = 0) -> Parameter:
    return Parameter(label, "number", for_players=True, least=least, is_price=True)


def options(prefix: str, ids: Iterable[str]) -> Options:
    return tuple((id, Message(f"{prefix}.{id}")) for id in ids)


def suggestions(words: Iterable[str]) -> Options:
    """Words of the user's own, as options."""
    return tuple((word, word) for word in words)


def fillable(parameters: Iterable[Parameter]) -> list[Parameter]:
    """Less each choice that has nothing to choose from."""
    return [p for p in parameters if p.kind != "choice" or p.options]


def by_id(*parameters: Parameter) -> dict[str, Parameter]:
    return {parameter.id: parameter for parameter in parameters}


def applying(parameters: Iterable[Parameter], values: Mapping[str, str]) -> list[Parameter]:
    return [one for one in parameters if one.applies is None or one.applies(values)]


def labels_of(parameters: Iterable[Parameter]) -> dict[str, str]:
    return {parameter.id: parameter.label for parameter in parameters}


def read_parameters(typed: Mapping[str, str], parameters: Iterable[Parameter]) -> dict[str, str]:
    """KEY=VALUE arguments by their ids."""
    return read_keys(typed, labels_of(parameters)) if typed else {}


REASON = field("reason", "text", required=True)

# The keys that mean the same in every system.
WITH = Parameter("rule.key.with", "choice", for_players=True)
NAME = Parameter("rule.key.name", "text", for_players=True)
TEXT = Parameter("rule.key.text", "text", for_players=True)
BONUS = Parameter("rule.key.bonus", "number")
DAMAGE = Parameter("rule.key.damage", "dice")
HEAL = Parameter("rule.key.heal", "dice")
CONDITION = Parameter("rule.key.condition", "text")
ROUNDS = Parameter("rule.key.rounds", "number", least=1)
