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
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

_PAGE = re.compile(r"\s*<[a-zA-Z!?]")
_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_DATA = re.compile(r"""msgdata\s*=\s*["']([A-Za-z0-9+/=\s]*)["']""")
WHISPER = re.compile(r"\((To|From|À|A|De) (.*)\)", re.IGNORECASE)
_TYPED = re.compile(r"^(?:\([^()]*\))?\s*rolling\s*", re.IGNORECASE)
# A title is a few spans of one fixed shape, and parsing each would take as long as the page.
_SPAN = r"<span class=[\"']([^\"']*basicdiceroll[^\"']*)[\"'][^<>]*>([^<>]*)</span>"
_FACE = re.compile(_SPAN)
_GROUP = re.compile(rf"{_SPAN}(?:\s*\+?\s*{_SPAN})*")
_TAG = re.compile(r"</?(?:img|span)\b[^<>]*>")
# Beyond20 rolls elsewhere, and relays "18 [1d20 + 5] = (13) + 5".
_RELAYED = re.compile(r"\[([^\[\]<]*)\] ?= ?([^=<]*)")
_WRITTEN = re.compile(r"\(([-+, 0-9]+)\)")
# Where the usual sheets put what a roll is for: in a class, or in a field of their template.
_LABELS = ("sheet-label", "sheet-rname", "sheet-title", "sheet-header", "sheet-name")
_FIELD = re.compile(r"\{\{(?:r?name|title)=(.{1,500}?)\}\}(?!\})")
_MARKUP = re.compile(r"\]\([^()]*\)|\^\{|(?:-u)?\}|\$\[\[[0-9]+\]\]|\[")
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
        for element in message.iter("div", "span", "caption"):
            for name in element.get("class", element.tag).split():
                parts.setdefault(name, []).append(element)
        classes = set(message.get("class", "").split())
        speaker = self._speaker_of(classes, parts.get("by"))
        if not self._is_new(id):
            return
        hidden = self._whispering or bool(classes & {"private", "whisper"})
        label = next((_text(parts[name][0]) for name in (*_LABELS, "caption") if name in parts), "")
        said = {"speaker": speaker, "hidden": hidden, "text": label}
        before = len(self.parsed.rolls)
        formulas = [_TYPED.sub("", _text(parts["formula"][0]))] if "formula" in parts else []
        if "diceroll" in parts:
            formula = formulas[0] if formulas else ""
            total = total_of(_text(parts["rolled"][-1])) if "rolled" in parts else None
            faces = list(_typed_faces(parts["diceroll"], formula))
            self._add(id, faces, formula=formula, total=total, **said)
        for inline in parts.get("inlinerollresult", ()):
            # Once its tooltip has shown, the title is under another name.
            formula, shown = _inline(inline.get("title") or inline.get("original-title") or "")
            formulas.append(formula)
            if shown is not None:
                self._add(id, shown, formula=formula, total=total_of(_text(inline)), **said)
        self._note_if_unread(id, speaker, formulas, before)

    def _note_if_unread(self, id: str, speaker: str, formulas: list[str], before: int) -> None:
        if len(self.parsed.rolls) == before and (thrown := list(filter(dice_terms, formulas))):
            said = [part for part in (speaker, _time(id), thrown[0][:60]) if part]
            self.parsed.unread.append(Message("import.unread-message", id=id, said=said))

    def _speaker_of(self, classes: set[str], by: list[Any] | None) -> str:
        if by:
            name = _text(by[0]).removesuffix(":").strip()
            whisper = WHISPER.fullmatch(name)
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
        named = _FIELD.search(str(message.get("content")))
        speaker, before = message.get("who") or "", len(self.parsed.rolls)
        said = {"speaker": speaker, "text": named and _MARKUP.sub("", named[1])}
        for formula, result in rolls:
            dice = list(_stored_dice(result.get("rolls")))
            faces = [face for die, kept in dice for face in _stored_faces(die, kept)]
            if relayed := _relayed(formula or ""):
                formula, faces = relayed
            if dice or faces:
                total = total_of(result.get("total"))
                self._add(id, faces, formula=formula, total=total, hidden=not is_public, **said)
        self._note_if_unread(id, speaker, [formula or "" for formula, _ in rolls], before)


def _inline(title: str) -> tuple[str, list[Face] | None]:
    """An inline roll's formula and, if it threw dice, their faces."""
    if relayed := _relayed(title):
        return relayed
    groups = [_FACE.findall(group[0]) for group in _GROUP.finditer(title)]
    lead = _TAG.sub("", title.partition("<span class=")[0])
    formula = _TYPED.sub("", lead.rpartition(" = ")[0].strip())
    return formula, list(_inline_faces(groups, formula)) if groups else None


def _relayed(text: str) -> tuple[str, list[Face]] | None:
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


def _typed_faces(dice: list[Any], formula: str) -> Iterator[Face]:
    """A die's class gives its size, but a Fudge die is drawn as a d6 and a table's has no face."""
    ranges = {range for _, range in dice_terms(formula)}
    for die in dice:
        classes = die.get("class").split()
        shown = next((_text(e) for e in die.iter("div") if e.get("class") == "didroll"), "")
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


def _stored_dice(node: Any, kept: bool = True) -> Iterator[tuple[dict[str, Any], bool]]:
    """Each term of dice, and whether the groups around it keep it."""
    if isinstance(node, list):
        for member in node:
            yield from _stored_dice(member, kept)
    elif node and node.get("type") == "G":
        members, results = node.get("rolls") or [], node.get("results") or []
        # A group of several rolls keeps or drops each whole. A group of one marks its dice.
        by_member = len(members) == len(results) > 1
        for index, member in enumerate(members):
            yield from _stored_dice(member, kept and not (by_member and results[index].get("d")))
    elif node and node.get("type") == "R" and node.get("results"):
        yield node, kept


def _stored_faces(die: dict[str, Any], kept: bool) -> Iterator[Face]:
    if die.get("table"):
        return
    altered = {"compounding", "penetrating"} & set(die.get("mods") or ())
    range = (-1, 1) if die.get("fate") else None if altered else (1, int(die["sides"]))
    for result in die["results"]:
        yield Face(int(result["v"]), range, kept and not result.get("d"))
