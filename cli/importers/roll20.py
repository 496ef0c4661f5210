"""A saved Roll20 chat archive: its messages as HTML, or as JSON in a script."""

import base64
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from lxml import etree

from edad.cli.files.reading import Source, decode
from edad.cli.importers.parsed_rolls import Face, ParsedRolls, Range, dice_terms, time_of, total_of
from edad.ledger.refusal import Refusal

_PAGE = re.compile(r"\s*<[a-zA-Z!?]")
_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_DATA = re.compile(r"""msgdata\s*=\s*["']([A-Za-z0-9+/=\s]*)["']""")
_WHISPER = re.compile(r"\((To|From|À|A|De) (.*)\)", re.IGNORECASE)
_TYPED = re.compile(r"^(?:\([^()]*\))?\s*rolling\s*", re.IGNORECASE)
# A title is a few spans of one fixed shape, and parsing each would take as long as the page.
_SPAN = r"<span class=[\"']([^\"']*basicdiceroll[^\"']*)[\"'][^<>]*>([^<>]*)</span>"
_FACE = re.compile(_SPAN)
_GROUP = re.compile(rf"{_SPAN}(?:\s*\+?\s*{_SPAN})*")
_TAG = re.compile(r"</?(?:img|span)\b[^<>]*>")
_FUDGE = {"+": 1, "-": -1, "−": -1, "0": 0, "": 0}
_CHUNK = 1 << 16


def is_page(beginning: str) -> bool:
    return bool(_PAGE.match(beginning))


def read_roll20(source: Source) -> ParsedRolls:
    reader = _Reader(source.label)
    for element in _elements(source):
        if element.tag == "script":
            reader.script(element.text or "")
        elif id := element.get("data-messageid"):
            reader.message(id, element)
        else:
            continue
        # A page of years is too large to hold as a tree.
        element.clear()
        while element.getprevious() is not None:
            del element.getparent()[0]
    if not reader.seen:
        raise Refusal("import.not-roll20", file=source.label)
    return reader.parsed.finished(by_time=True)


def _elements(source: Source) -> Iterator[Any]:
    parser = etree.HTMLPullParser(["end"], tag=["div", "script"], encoding="utf-8", huge_tree=True)
    text = source.text()
    while chunk := text.read(_CHUNK):
        parser.feed(chunk.encode())
        yield from (element for _, element in parser.read_events())
    parser.close()
    yield from (element for _, element in parser.read_events())


def _time(id: str) -> str | None:
    """An id begins with the time, in base 64."""
    milliseconds = 0
    for digit in id[:8]:
        if digit not in _DIGITS:
            return None
        milliseconds = milliseconds * 64 + _DIGITS.index(digit)
    return time_of(milliseconds)


def _text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


class _Reader:
    def __init__(self, label: str) -> None:
        self.parsed = ParsedRolls("roll20", label)
        self.seen: set[str] = set()
        # Who spoke last and whether it was a whisper, which a follow-up does not say again.
        self._speaker, self._whispering = "", False
        # Whoever saved the page.
        self._owner = ""

    def _is_new(self, id: str) -> bool:
        is_new = id not in self.seen
        self.seen.add(id)
        return is_new

    def _add(self, id: str, faces: list[Face], **facts: Any) -> None:
        self.parsed.add([id, [face.value for face in faces]], faces, time=_time(id), **facts)

    def message(self, id: str, message: Any) -> None:
        parts: dict[str, list[Any]] = {}
        for element in message.iter("div", "span"):
            for name in element.get("class", "").split():
                parts.setdefault(name, []).append(element)
        classes = set(message.get("class", "").split())
        speaker = self._speaker_of(classes, parts.get("by"))
        if not self._is_new(id):
            return
        hidden = self._whispering or bool(classes & {"private", "whisper"})
        said = {"speaker": speaker, "hidden": hidden}
        if "diceroll" in parts:
            formula = _TYPED.sub("", _text(parts["formula"][0])) if "formula" in parts else ""
            total = total_of(_text(parts["rolled"][-1])) if "rolled" in parts else None
            faces = list(_typed_faces(parts["diceroll"], formula))
            self._add(id, faces, formula=formula, total=total, **said)
        for inline in parts.get("inlinerollresult", ()):
            # Once its tooltip has shown, the title is under another name.
            title = inline.get("title") or inline.get("original-title") or ""
            if groups := [_FACE.findall(group[0]) for group in _GROUP.finditer(title)]:
                lead = _TAG.sub("", title[: title.index("<span class=")])
                formula = _TYPED.sub("", lead.rpartition(" = ")[0].strip())
                faces = list(_inline_faces(groups, formula))
                self._add(id, faces, formula=formula, total=total_of(_text(inline)), **said)

    def _speaker_of(self, classes: set[str], by: list[Any] | None) -> str:
        if by:
            name = _text(by[0]).removesuffix(":").strip()
            whisper = _WHISPER.fullmatch(name)
            self._whispering = whisper is not None
            if whisper:
                name = whisper[2] if whisper[1].lower() in ("from", "de") else self._owner
            elif "you" in classes:
                self._owner = name
            self._speaker = name
        elif classes & {"emote", "desc"}:
            # These have no speaker, and do not follow on from the last.
            self._whispering = False
            return ""
        return self._speaker

    def script(self, text: str) -> None:
        if not (found := _DATA.search(text)):
            return
        try:
            data = decode(base64.b64decode(found[1]), self.parsed.label)
            pages = json.loads(data or "[]", parse_float=Decimal)
            for page in pages if isinstance(pages, list) else [pages]:
                for id, message in page.items():
                    if self._is_new(id):
                        self._stored(id, message)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise Refusal("import.damaged-roll20", file=self.parsed.label) from None

    def _stored(self, id: str, message: dict[str, Any]) -> None:
        kind = message.get("type", "")
        rolls = [(r.get("expression"), r["results"]) for r in message.get("inlinerolls") or ()]
        if kind.endswith("rollresult"):
            result = json.loads(message["content"], parse_float=Decimal)
            rolls.insert(0, (message.get("origRoll"), result))
        is_public = kind in ("general", "rollresult", "emote", "desc") and not message.get("target")
        for formula, result in rolls:
            if dice := list(_stored_dice(result.get("rolls"))):
                self._add(
                    id,
                    [face for die in dice for face in _stored_faces(die)],
                    speaker=message.get("who") or "",
                    formula=formula,
                    total=total_of(result.get("total")),
                    hidden=not is_public,
                )


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\s*-?[0-9]{1,30}\s*", text) else None


def _typed_faces(dice: list[Any], formula: str) -> Iterator[Face]:
    """A die's class gives its size, but a Fudge die is drawn as a d6 and a table's has no face."""
    ranges = {range for _, range in dice_terms(formula)}
    for die in dice:
        classes = die.get("class").split()
        shown = next((_text(e) for e in die.iter("div") if e.get("class") == "didroll"), "")
        sides = next((int(c[1:]) for c in classes if re.fullmatch("d[0-9]{1,9}", c)), None)
        kept = "dropped" not in classes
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


def _stored_dice(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, list):
        for member in node:
            yield from _stored_dice(member)
    elif node and node.get("type") == "G":
        yield from _stored_dice(node.get("rolls"))
    elif node and node.get("type") == "R" and node.get("results"):
        yield node


def _stored_faces(die: dict[str, Any]) -> Iterator[Face]:
    if die.get("table"):
        return
    altered = {"compounding", "penetrating"} & set(die.get("mods") or ())
    range = (-1, 1) if die.get("fate") else None if altered else (1, int(die["sides"]))
    for result in die["results"]:
        yield Face(int(result["v"]), range, not result.get("d"))
