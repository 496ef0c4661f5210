"""What an action is done with: a weapon or a technique, under the keys that were typed with it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import is_yes
from edad.ledger.core.names import clean_label, clean_name, labelled, pick_word
from edad.ledger.core.parameters import read_parameters
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.advantage import advantage_names, read_advantages
from edad.ledger.systems.event.keys import KEYS, KINDS, SLOTS, stats_label

# An action's keys, as they are stored.
Keys = dict[str, Stat]


def read_stats(text: str) -> str:
    """One attribute, or two joined by a plus, in the sheet's order."""
    labels = labelled("event.stat", sheet.ATTRIBUTES)
    typed = {pick_word("stat", part.strip(), labels) for part in text.replace(",", "+").split("+")}
    if len(typed) > 2:
        raise Refusal("event.two-stats-at-most")
    return "+".join(key for key in sheet.ATTRIBUTES if key in typed)


def _read_domains(d: Decision, owner: Character, text: str) -> str:
    domains = []
    for typed in map(clean_name, text.split(",")):
        if (domain := sheet.domain_among(typed, owner.ranks)) is None:
            d.warn("event.no-such-mastery", name=owner.name, domain=typed)
        domains.append(domain or typed)
    return ",".join(dict.fromkeys(domains))


def _read_value(d: Decision, owner: Character, key: str, text: str) -> Stat:
    if KEYS[key].kind == "number":
        return KEYS[key].number(text)
    if key in ("kind", "slot"):
        return pick_word("value", text, labelled("event.value", KINDS if key == "kind" else SLOTS))
    if key in ("advantage", "disadvantage"):
        return read_advantages(text, wounded=key == "advantage")
    if KEYS[key].kind == "yes-no":
        return "yes" if is_yes(text, key) else ""
    if key == "defence":
        labels = labelled("event.aim", sheet.DEFENCES)
        aimed = (pick_word("value", part.strip(), labels) for part in text.split(","))
        return ",".join(dict.fromkeys(aimed))
    if key == "stat":
        return read_stats(text)
    if key == "mastery":
        return _read_domains(d, owner, text)
    return d.system.items.find(owner, text) if key == "with" else clean_label(text)


def read_values(
    d: Decision, owner: Character, typed: Mapping[str, str], *allowed: str
) -> dict[str, Stat]:
    """KEY=VALUE arguments as they are stored. A switch that is off is left out."""
    given = read_parameters(typed, (KEYS[key] for key in allowed))
    read = {key: _read_value(d, owner, key, text) for key, text in given.items()}
    return {key: value for key, value in read.items() if value != ""}


def value_names(system: System, values: Mapping[str, Stat]) -> list[object]:
    """How the keys of an action, or the traits of an item, read beside it."""
    return [_value_name(system, key, value) for key, value in values.items()]


def _value_name(system: System, key: str, value: Stat) -> object:
    label, text = Message(KEYS[key].label), str(value)
    if key in ("with", "text"):
        return text
    if key in ("focus", "secret"):
        return label
    if key in ("kind", "slot"):
        return system.words.name("value", text)
    if key == "stat":
        return Message(stats_label(text))
    if key == "defence":
        return [Message(f"event.check.{defence}") for defence in text.split(",")]
    if key == "mastery":
        return Joined(
            [label, Joined((system.words.name("skill", d) for d in text.split(",")), " + ")]
        )
    if key in ("advantage", "disadvantage"):
        return Joined([label, advantage_names(text)])
    if key in ("distance", "percent"):
        return Message(f"event.unit.{key}", value=int(value))
    return Joined([label, int(value)])


@dataclass(frozen=True)
class Means:
    """The values of the item that is used, overridden by the keys typed with the action."""

    owner: Character
    values: Mapping[str, Stat]

    @classmethod
    def of(cls, owner: Character, keys: Mapping[str, Stat]) -> "Means":
        traits = owner.items[str(keys["with"])].traits if "with" in keys else {}
        return cls(owner, {**traits, **keys})

    def word(self, key: str) -> str:
        return str(self.values.get(key, ""))

    def words(self, key: str) -> list[str]:
        return [word for word in self.word(key).split(",") if word]

    def number(self, key: str, default: int = 0) -> int:
        return int(self.values.get(key, default))

    @property
    def kind(self) -> str:
        return self.word("kind")

    @property
    def stats(self) -> str:
        if not (self.word("stat") or self.kind):
            raise Refusal("event.needs-stat")
        return self.word("stat") or KINDS[self.kind].stat

    @property
    def defences(self) -> list[str]:
        return self.words("defence") or [KINDS[self.kind or "melee"].defence]

    @property
    def slot(self) -> str:
        return self.word("slot") or "main"


class Plan(NamedTuple):
    """An action that has been checked. `slots` are its rolls, each a purpose and a range."""

    means: Means
    slots: tuple[tuple[str, str], ...] = ()


def options_of(system: System, owner: Character, key: str) -> list[tuple[str, object]]:
    """What `mastery=` or `with=` may name."""
    if key == "mastery":
        return [(domain, system.words.name("skill", domain)) for domain in owner.ranks]
    return [(item, item) for item in owner.items]


def items_of(character: Character, *kinds: str) -> list[str]:
    """In the order in which they were equipped."""
    return [name for name, item in character.items.items() if item.traits.get("kind") in kinds]
