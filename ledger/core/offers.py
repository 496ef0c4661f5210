"""Something that can be done, or why it cannot: what every way in draws its controls from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from edad.ledger.core.command import Command
from edad.ledger.core.names import CharacterId
from edad.ledger.core.parameters import Parameter, applying, by_id, read_parameters
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

Aim = Literal["none", "optional", "one", "several"]


class Price(NamedTuple):
    """`unit` is a catalogue key. A price such as "a simple action" has no amount."""

    unit: str
    amount: int | None = None


class Target(NamedTuple):
    id: CharacterId
    name: str
    ally: bool


class NamedDice(NamedTuple):
    purpose: str
    name: object
    expression: str
    by: CharacterId | None = None
    # As they fell, for a roll that is to be corrected.
    faces: tuple[int, ...] = ()


class Offer(NamedTuple):
    """`fields` and `keys` are what its command holds before any target or value is given."""

    kind: type[Command]
    # The command's name in the language, such as "fight react".
    deed: str
    who: CharacterId | None
    name: Message | str
    fields: Mapping[str, object] = {}
    keys: Mapping[str, str] = {}
    # The id of the action, the skill, the purchase or the roll.
    what: str | None = None
    # What tells it from the other offers of that name.
    details: Sequence[object] = ()
    price: Sequence[Price] = ()
    aim: Aim = "none"
    targets: Sequence[Target] = ()
    # The field of the command that takes the targets.
    aimed_by: str = "target"
    parameters: Sequence[Parameter] = ()
    # For the defaults and the first target, in the order of `--dice`.
    dice: Sequence[NamedDice] = ()
    why_not: Message | None = None
    # A question for a deed that cannot be taken back, or whose outcome is to be seen first.
    asks: Message | None = None
    # From the values given to the command's fields, where they are not one for one.
    arrange: Callable[[dict[str, Any]], dict[str, Any]] = dict
    # What a control sends next, with the same tap.
    then: Command | None = None

    @property
    def possible(self) -> bool:
        return self.why_not is None

    def command(
        self, *targets: CharacterId, values: Mapping[str, str] = {}, dice: str | None = None
    ) -> Command:
        """`values` are by parameter. One that is blank, or is its default, changes nothing."""
        fields, keys = dict(self.fields), dict(self.keys)
        given = read_parameters(values, self.parameters)
        asked = applying(self.parameters, given)
        declared = by_id(*asked) if given else {}
        for id, value in given.items():
            if (parameter := declared.get(id)) is None:
                continue
            optional = not parameter.required
            unticked = optional and parameter.kind == "several" and parameter.default
            if not (value.strip() or unticked) or (optional and value == parameter.default):
                continue
            if not parameter.is_field:
                keys[id] = value
            else:
                fields[id] = parameter.number(value) if parameter.kind == "number" else value
        for parameter in asked:
            if parameter.required and parameter.id not in fields | keys:
                raise Refusal("offer.left-blank", what=parameter.title)
        if targets:
            fields[self.aimed_by] = ",".join(targets)
        if keys:
            fields["keys"] = keys
        return self.kind.model_validate({**self.arrange(fields), "dice": dice})


def why_not(check: Callable[[], object]) -> Message | None:
    """What a check refuses with, if it does."""
    try:
        check()
    except Refusal as refusal:
        return refusal.message
    return None
