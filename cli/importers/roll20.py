"""A saved Roll20 chat archive: its messages as HTML, or as JSON in a script."""

import base64
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from lxml import etree

from edad.cli.files.reading import Source, decode
from edad.cli.importers.parsed_rolls import Face, ParsedRolls, dice_terms, time_of, total_of
from edad.cli.importers.roll20_faces import (
    formula_of,
    inline_roll,
    relayed_roll,
    stored_dice,
    stored_faces,
    text_of,
    typed_faces,
)
from edad.ledger.refusal import Refusal

_PAGE = re.compile(r"\s*<[a-zA-Z!?]")
_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_DATA = re.compile(r"""msgdata\s*=\s*["']([A-Za-z0-9+/=\s]*)["']""")
WHISPER = re.compile(r"\((To|From|À|A|De) (.*)\)", re.IGNORECASE)
# Where the usual sheets put what a roll is for: in a class, or in a field of their template.
_LABELS = ("sheet-label", "sheet-rname", "sheet-title", "sheet-header", "sheet-name")
_FIELD = re.compile(r"\{\{(?:r?name|title)=(.{1,500}?)\}\}(?!\})")
_MARKUP = re.compile(r"\]\([^()]*\)|\^\{|(?:-u)?\}|\$\[\[[0-9]+\]\]|\[")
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
        label = next(
            (text_of(parts[name][0]) for name in (*_LABELS, "caption") if name in parts), ""
        )
        said = {"speaker": speaker, "hidden": hidden, "text": label}
        before = len(self.parsed.rolls)
        formulas = [formula_of(text_of(parts["formula"][0]))] if "formula" in parts else []
        if "diceroll" in parts:
            formula = formulas[0] if formulas else ""
            total = total_of(text_of(parts["rolled"][-1])) if "rolled" in parts else None
            faces = list(typed_faces(parts["diceroll"], formula))
            self._add(id, faces, formula=formula, total=total, **said)
        for inline in parts.get("inlinerollresult", ()):
            # Once its tooltip has shown, the title is under another name.
            formula, shown = inline_roll(inline.get("title") or inline.get("original-title") or "")
            formulas.append(formula)
            if shown is not None:
                self._add(id, shown, formula=formula, total=total_of(text_of(inline)), **said)
        self._note_if_unread(id, speaker, formulas, before)

    def _note_if_unread(self, id: str, speaker: str, formulas: list[str], before: int) -> None:
        if len(self.parsed.rolls) == before and (thrown := list(filter(dice_terms, formulas))):
            self.parsed.unread_message(id, speaker, _time(id), thrown[0])

    def _speaker_of(self, classes: set[str], by: list[Any] | None) -> str:
        if by:
            name = text_of(by[0]).removesuffix(":").strip()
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
            dice = list(stored_dice(result.get("rolls")))
            faces = [face for die, kept in dice for face in stored_faces(die, kept)]
            if relayed := relayed_roll(formula or ""):
                formula, faces = relayed
            if dice or faces:
                total = total_of(result.get("total"))
                self._add(id, faces, formula=formula, total=total, hidden=not is_public, **said)
        self._note_if_unread(id, speaker, [formula or "" for formula, _ in rolls], before)
