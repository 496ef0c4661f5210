"""The rolls of one Foundry message, wherever its system and its modules have put them."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import unquote

from edad.cli.importers.foundry_html import classes_of, hides_roll, parse_html, with_class
from edad.cli.importers.parsed_rolls import Face, Range, total_of
from edad.ledger.core.numbers import Amount

MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, ArithmeticError)
_JSON = json.JSONDecoder(parse_float=Decimal)
_SPECIAL_DICE: dict[str, Range] = {"FateDie": (-1, 1), "Coin": (0, 1)}
# These repeat dice that are elsewhere in the roll, or hold what a module put there.
_NOT_DICE = ("options", "parts", "results", "data")
_SECRET_FLAGS = ("private", "hidden", "blind", "secret")
_SIDES = re.compile("d([0-9]{1,9})")
_FACE = re.compile(r"\s*-?[0-9]{1,9}\s*")


class Roll(NamedTuple):
    formula: str
    faces: tuple[Face, ...]
    total: Amount | None
    hidden: bool = False

    @property
    def values(self) -> Counter[int]:
        return Counter(face.value for face in self.faces)


def parsed(value: Any) -> Any:
    if isinstance(value, bytes):
        value = value.decode()
    return _JSON.decode(value) if isinstance(value, str) else value


def rolls_of(record: dict[str, Any]) -> list[Roll]:
    """Each roll once. Their order is part of their fingerprints: a new place goes last."""
    content = str(record.get("content"))
    page = parse_html(content) if "data-roll" in content or "dice-roll" in content else None
    stored = record.get("rolls") or filter(None, [record.get("roll")])
    flags = record.get("flags")
    modules = flags.values() if isinstance(flags, dict) else ()
    places: list[Iterable[Roll]] = [
        () if page is None else _inline_rolls(page),
        *map(_nested_rolls, (record.get("system"), *modules)),
        () if page is None else _drawn_rolls(page),
    ]
    rolls = [roll for roll in map(_roll, map(parsed, stored)) if roll.faces]
    for place in places:
        # A module's own shapes are no sign that the file is damaged.
        with suppress(*MALFORMED):
            if found := [roll for roll in place if roll.faces]:
                rolls = _joined(rolls, found)
    return rolls


def _joined(rolls: list[Roll], found: list[Roll]) -> list[Roll]:
    """A roll whose faces have all been met is a copy. If a copy is hidden, so is its original."""
    unmatched = sum((roll.values for roll in rolls), Counter[int]())
    new = []
    for roll in found:
        if not roll.values <= unmatched:
            new.append(roll)
            continue
        unmatched -= roll.values
        if roll.hidden:
            rolls = [r._replace(hidden=True) if r.values & roll.values else r for r in rolls]
    return rolls + new


def _roll(node: dict[str, Any], *, kept: bool = True, hidden: bool = False) -> Roll:
    faces = tuple(_faces(node, kept))
    return Roll(str(node.get("formula") or ""), faces, total_of(node.get("total")), hidden)


def _inline_rolls(page: Any) -> Iterator[Roll]:
    for link in page.iterfind(".//*[@data-roll]"):
        # A button that would roll has the same attribute, with a mere formula in it.
        if (text := unquote(link.get("data-roll"))).startswith('{"'):
            yield _roll(parsed(text), hidden=hides_roll(link))


def _nested_rolls(node: Any, holders: tuple[dict[str, Any], ...] = ()) -> Iterator[Roll]:
    """A module's data has any shape. `holders` are the objects around a node, innermost first."""
    if isinstance(node, str) and node.startswith('{"class"'):
        node = parsed(node)
    if isinstance(node, list):
        for member in node:
            yield from _nested_rolls(member, holders)
    elif isinstance(node, dict) and "formula" in node and {"terms", "class"} & node.keys():
        yield _held_roll(node, holders)
    elif isinstance(node, dict):
        for value in node.values():
            yield from _nested_rolls(value, (node, *holders))


def _held_roll(node: dict[str, Any], holders: tuple[dict[str, Any], ...]) -> Roll:
    holder = holders[0] if holders else {}
    hidden = any(h.get(flag) is True for h in holders for flag in _SECRET_FLAGS)
    roll = _roll(node, kept=not holder.get("ignored"), hidden=hidden)
    # Better Rolls throws the bare d20, and keeps the sum with its bonus beside it.
    total = total_of(holder.get("total")) if "roll" in holder else None
    if total is None or total == roll.total:
        return roll
    formula = next((str(h["formula"]) for h in holders if h.get("formula")), roll.formula)
    return roll._replace(formula=formula, total=total)


def _drawn_rolls(page: Any) -> Iterator[Roll]:
    """Those on a card, as Foundry draws them."""
    for card in with_class(page, "dice-roll"):
        if len(with_class(card, "dice-roll")) == 1:
            formula, total = (
                "".join(next((e.text or "" for e in with_class(card, name)), "").split("\n"))
                for name in ("dice-formula", "dice-total")
            )
            faces = tuple(filter(None, map(_drawn_face, with_class(card, "roll"))))
            yield Roll(formula, faces, total_of(total), hides_roll(card))


def _drawn_face(die: Any) -> Face | None:
    classes = classes_of(die)
    if die.tag != "li" or not _FACE.fullmatch(shown := "".join(die.itertext())):
        return None
    sides = next((int(found[1]) for found in map(_SIDES.fullmatch, classes) if found), None)
    return Face(int(shown), (1, sides) if sides else None, not classes & {"discarded", "rerolled"})


def _faces(node: Any, kept: bool = True) -> Iterator[Face]:
    """Dice nest in pools, brackets and functions, in ways that each version has changed."""
    if isinstance(node, list):
        for member in node:
            yield from _faces(member, kept)
    elif isinstance(node, str) and node.startswith('{"class"'):
        yield from _faces(parsed(node), kept)
    elif not isinstance(node, dict):
        return
    elif "faces" in node or node.get("class") in _SPECIAL_DICE:
        sides = node.get("faces")
        usual = (1, sides) if isinstance(sides, int) else None
        range = _SPECIAL_DICE.get(node.get("class", ""), usual)
        yield from _faces([node.get("number"), sides], kept)
        for result in node.get("results") or node.get("rolls") or ():
            face = result["result"] if "result" in result else result["roll"]
            yield Face(int(face), range if face == int(face) else None, kept and _counts(result))
    elif node.get("rolls") and len(node["rolls"]) == len(node.get("results") or ()):
        for roll, result in zip(node["rolls"], node["results"], strict=True):
            yield from _faces(roll, kept and _counts(result))
    else:
        yield from _faces([value for key, value in node.items() if key not in _NOT_DICE], kept)


def _counts(result: Any) -> bool:
    if not isinstance(result, dict):
        return True
    return result.get("active", True) and not (result.get("discarded") or result.get("rerolled"))
