"""What a rule system says about a sheet: the parts of its numbers, and its catalogue."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from edad.ledger.core.numbers import Amount, exact
from edad.ledger.messages import Message

Purchase = Literal["skill", "feat", "attribute"]
# Something that entries change, as its kind and its key: ("stat", "con"). The kinds are stat, rank,
# feat, item, wear, wounds, karma, goods, providence, option and rule.
Fact = tuple[str, str]


class Part(NamedTuple):
    """One term of a number. `label` is a catalogue key, and `facts` are what it comes from."""

    label: str
    amount: Amount
    facts: tuple[Fact, ...] = ()


class Listing(NamedTuple):
    """A skill, a feat or an item of the catalogue. `fields` are JSON values; `details` are read."""

    kind: str
    id: str
    fields: dict[str, object]
    details: list[object]
    changed: bool = False


class Breach(NamedTuple):
    """Something on a sheet that the rules do not allow, or that they punish."""

    kind: Literal["cap", "prerequisite", "repeat", "overloaded", "hands", "armour", "debt"]
    text: Message


def counting(*parts: Part) -> list[Part]:
    """The parts that are not zero."""
    return [part for part in parts if part.amount]


class _HasAmount(Protocol):
    @property
    def amount(self) -> Amount: ...


def sum_of(parts: Iterable[_HasAmount]) -> Amount:
    return exact(sum([part.amount for part in parts]))
