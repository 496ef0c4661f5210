"""The faces of Roll20's dice, in each of the forms that it draws, writes or stores them."""

import re
from collections.abc import Iterator
from typing import Any

from edad.cli.importers.parsed_rolls import Face, Range, dice_terms

_TYPED = re.compile(r"^(?:\([^()]*\))?\s*rolling\s*", re.IGNORECASE)
# A title is a few spans of one fixed shape, and parsing each would take as long as the page.
_SPAN = r"<span class=[\"']([^\"']*basicdiceroll[^\"']*)[\"'][^<>]*>([^<>]*)</span>"
_FACE = re.compile(_SPAN)
_GROUP = re.compile(rf"{_SPAN}(?:\s*\+?\s*{_SPAN})*")
_TAG = re.compile(r"</?(?:img|span)\b[^<>]*>")
# Beyond20 rolls elsewhere, and relays "18 [1d20 + 5] = (13) + 5".
_RELAYED = re.compile(r"\[([^\[\]<]*)\] ?= ?([^=<]*)")
_WRITTEN = re.compile(r"\(([-+, 0-9]+)\)")
_FUDGE = {"+": 1, "-": -1, "−": -1, "0": 0, "": 0}


def text_of(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def formula_of(text: str) -> str:
    """Without the "rolling" before it."""
    return _TYPED.sub("", text)


def inline_roll(title: str) -> tuple[str, list[Face] | None]:
    """An inline roll's formula and, if it threw dice, their faces."""
    if relayed := relayed_roll(title):
        return relayed
    groups = [_FACE.findall(group[0]) for group in _GROUP.finditer(title)]
    lead = _TAG.sub("", title.partition("<span class=")[0])
    formula = formula_of(lead.rpartition(" = ")[0].strip())
    return formula, list(_inline_faces(groups, formula)) if groups else None


def relayed_roll(text: str) -> tuple[str, list[Face]] | None:
    found = _RELAYED.search(text)
    faces = written_faces(found[2], found[1]) if found else []
    return (found[1], faces) if found and faces else None


def written_faces(working: str, formula: str) -> list[Face]:
    """From text such as "(5+2)+1", where the faces of each term are in brackets."""
    groups = (re.findall("-?[0-9]+", group) for group in _WRITTEN.findall(working))
    shown = [[("", face) for face in group] for group in groups]
    return list(_inline_faces(shown, formula)) if dice_terms(formula) else []


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,30}\s*", text) else None


def typed_faces(dice: list[Any], formula: str) -> Iterator[Face]:
    """A die's class gives its size, but a Fudge die is drawn as a d6 and a table's has no face."""
    ranges = {range for _, range in dice_terms(formula)}
    for die in dice:
        classes = die.get("class").split()
        shown = next((text_of(e) for e in die.iter("div") if e.get("class") == "didroll"), "")
        sides = next((int(c[1:]) for c in classes if re.fullmatch("d[0-9]{1,9}", c)), None)
        kept = not any("dropped" in e.get("class", "").split() for e in (die, *die.iterancestors()))
        if (-1, 1) in ranges and shown in _FUDGE:
            yield Face(_FUDGE[shown], (-1, 1), kept)
        elif (face := _whole(shown)) is not None:
            is_plain = sides and (None not in ranges or (1, sides) in ranges)
            yield Face(face, (1, sides) if sides and is_plain else None, kept)


def _inline_faces(groups: list[list[tuple[str, str]]], formula: str) -> Iterator[Face]:
    """Each group of faces is a term of the formula, in order. A comment may follow them."""
    ranges: list[Range] = [range for _, range in dice_terms(formula)]
    if len(ranges) < len(groups):
        ranges = [None] * len(groups)
    for group, range in zip(groups, ranges, strict=False):
        for classes, shown in group:
            face = _FUDGE.get(shown.strip()) if range == (-1, 1) else None
            if face is not None or (face := _whole(shown)) is not None:
                yield Face(face, range, "dropped" not in classes)


def stored_dice(node: Any, kept: bool = True) -> Iterator[tuple[dict[str, Any], bool]]:
    """Each term of dice, and whether the groups around it keep it."""
    if isinstance(node, list):
        for member in node:
            yield from stored_dice(member, kept)
    elif node and node.get("type") == "G":
        members, results = node.get("rolls") or [], node.get("results") or []
        # A group of several rolls keeps or drops each whole. A group of one marks its dice.
        by_member = len(members) == len(results) > 1
        for index, member in enumerate(members):
            yield from stored_dice(member, kept and not (by_member and results[index].get("d")))
    elif node and node.get("type") == "R" and node.get("results"):
        yield node, kept


def stored_faces(die: dict[str, Any], kept: bool) -> Iterator[Face]:
    if die.get("table"):
        return
    altered = {"compounding", "penetrating"} & set(die.get("mods") or ())
    range = (-1, 1) if die.get("fate") else None if altered else (1, int(die["sides"]))
    for result in die["results"]:
        yield Face(int(result["v"]), range, kept and not result.get("d"))
