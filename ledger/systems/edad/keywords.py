"""The words that follow an item: `+1`, `keen`, `pull=2`, `stowed`."""

import re
from collections.abc import Iterable, Mapping, Sequence

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import is_yes, read_keys
from edad.ledger.core.names import exact_word, labelled, normalise
from edad.ledger.core.numbers import is_whole, whole
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.characters import Stat
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.catalogue import Gear

_NUMBERED = ("magic", "pull", "load")
_PLAIN = ("short", "long", "keen", "light", "heavy", "vital", "handy")
# These say what to do with the item, and are no part of it.
_ORDERS = ("stowed", "new")
_LABELS = labelled("edad.key", (*_NUMBERED, *_PLAIN, *_ORDERS))
_OPPOSITES = (("short", "long"), ("light", "heavy"))
_MAGIC = re.compile(r"\+[0-9]+")
_LARGEST = 1000


def _is_keyword(word: str) -> bool:
    return is_whole(word) or exact_word(word.partition("=")[0], _LABELS) is not None


def split_item(text: str, more: Sequence[str], names: Iterable[str]) -> tuple[str, list[str]]:
    """Parts an item from its keywords. The longest name wins: "arc long" is a kind of bow."""
    own, known = text.split(), set(map(normalise, names))
    words, shortest = [*own, *more], len(own)
    while shortest > 1 and _is_keyword(own[shortest - 1]):
        shortest -= 1
    lengths = range(len(words), shortest, -1)
    length = next((n for n in lengths if normalise(" ".join(words[:n])) in known), shortest)
    return " ".join(words[:length]), words[length:]


def read_keywords(words: Iterable[str], keys: Mapping[str, str]) -> dict[str, Stat]:
    """Traits in a fixed order, each a number or "yes"."""
    pairs = list(keys.items())
    for word in words:
        key, _, value = word.partition("=")
        if _MAGIC.fullmatch(word):
            pairs.append(("magic", word))
        elif is_whole(word) and pairs and not pairs[-1][1]:
            pairs[-1] = (pairs[-1][0], word)
        else:
            pairs.append((key, value))
    if twice := next((key for key, _ in pairs if [k for k, _ in pairs].count(key) > 1), None):
        raise Refusal("input.key-twice", key=twice)
    typed = read_keys(dict(pairs), _LABELS)
    traits: dict[str, Stat] = {}
    for key in (key for key in _LABELS if key in typed):
        if key not in _NUMBERED:
            traits |= {key: "yes"} if is_yes(typed[key] or "yes", key) else {}
        elif (number := whole(typed[key], key, 0, _LARGEST)) or key == "load":
            traits[key] = number
    for one, other in _OPPOSITES:
        if one in traits and other in traits:
            raise Refusal("edad.opposite-keywords", one=one, other=other)
    return traits


def keywords_for(gear: Gear) -> list[str]:
    if gear.kind == "armour":
        handy = ["handy"] if gear.material == "metal" else []
        return ["magic", "light", "heavy", "vital", *handy, "load"]
    if gear.kind != "weapon":
        return ["magic", "load"] if gear.kind == "shield" else ["load"]
    length = ["short", "long"] if gear.skill in ("sword", "axe", "mace") else []
    return ["magic", *length, "keen", *(["pull"] if gear.skill == "bow" else []), "load"]


def as_parameters(keywords: Iterable[str]) -> list[Parameter]:
    """An order has a name of its own on a form, which in French suits an item of either gender."""
    return [
        Parameter(
            _LABELS[key],
            "number" if key in _NUMBERED else "yes-no",
            least=0,
            usual=True,
            name=Message(f"edad.ask.order.{key}") if key in _ORDERS else None,
        )
        for key in keywords
    ]


def check_keywords(d: Decision, kind: str, gear: Gear, traits: Mapping[str, Stat]) -> None:
    name, allowed = d.system.words.name, keywords_for(gear)
    for key in traits:
        d.require(
            key in allowed,
            "edad.wrong-keyword",
            keyword=name("key", key),
            item=name("item", kind),
            allowed=["+N" if other == "magic" else name("key", other) for other in allowed],
        )
    if gear.skill == "bow" and "magic" in traits and "pull" not in traits:
        d.warn("edad.magic-bow", bonus=traits["magic"])
