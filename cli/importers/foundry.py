"""Foundry VTT's chat messages: JSON lines up to version 10, and a LevelDB folder since."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import unquote

from edad.cli.files.reading import Source
from edad.cli.importers.parsed_rolls import Face, ParsedRolls, Range, time_of, total_of
from edad.ledger.core.numbers import Amount
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

KEY_PREFIX = b"!messages!"
_JSON = json.JSONDecoder(parse_float=Decimal)
_BEGINNING = re.compile(r'\A\s*(?:\[\s*)?\{\s*"|\n\{"')
_INLINE = re.compile(r'data-roll="([^"]+)"')
_TAG = re.compile(r"<[^<>]*>")
_SPECIAL_DICE: dict[str, Range] = {"FateDie": (-1, 1), "Coin": (0, 1)}
# These repeat dice that are elsewhere in the roll, or hold what a module put there.
_NOT_DICE = ("options", "parts", "results", "data")
_MALFORMED = (ValueError, TypeError, KeyError, AttributeError, RecursionError, ArithmeticError)


class _Message(NamedTuple):
    """All that is kept of one until the end of the file, as a later record may replace it."""

    milliseconds: int
    speaker: str
    flavour: str
    hidden: bool
    rolls: tuple[tuple[str, tuple[Face, ...], Amount | None], ...]


def is_foundry(beginning: str) -> bool:
    return bool(_BEGINNING.search(beginning))


def json_records(source: Source) -> Iterator[tuple[Message, Any]]:
    """A record on each line, or one JSON list of them."""
    if source.text().read(1000).lstrip().startswith("["):
        try:
            records = _JSON.decode(source.text().read())
        except _MALFORMED as error:
            place = Message("file.at-line", file=source.label, line=getattr(error, "lineno", 1))
            raise _unreadable(place) from None
        for number, record in enumerate(records, 1):
            yield Message("import.at-message", file=source.label, id=number), record
        return
    for number, line in enumerate(source.text(), 1):
        if text := line.strip().lstrip("\ufeff"):
            yield Message("file.at-line", file=source.label, line=number), text


def read_foundry(label: str, records: Iterable[tuple[Message, Any]]) -> ParsedRolls:
    messages: dict[str, _Message] = {}
    for place, raw in records:
        try:
            record = _parsed(raw)
            if "$$indexCreated" in record or "$$indexRemoved" in record:
                continue
            id = str(record["_id"])
            messages.pop(id, None)
            if not record.get("$$deleted") and (message := _message(record)).rolls:
                messages[id] = message
        except _MALFORMED:
            raise _unreadable(place) from None
    parsed = ParsedRolls("foundry", label)
    for id in sorted(messages, key=lambda id: (messages[id].milliseconds, id)):
        message = messages.pop(id)
        for formula, faces, total in message.rolls:
            parsed.add(
                [id],
                faces,
                speaker=message.speaker,
                time=time_of(message.milliseconds),
                formula=formula,
                total=total,
                text=message.flavour,
                hidden=message.hidden,
            )
    return parsed.finished()


def _unreadable(place: Message) -> Refusal:
    refusal = Refusal("import.not-foundry")
    refusal.place = place
    return refusal


def _parsed(value: Any) -> Any:
    if isinstance(value, bytes):
        value = value.decode()
    return _JSON.decode(value) if isinstance(value, str) else value


def _message(record: dict[str, Any]) -> _Message:
    stored = record.get("rolls") or filter(None, [record.get("roll")])
    # Some game systems write a message's rolls into its text as well, so it is one or the other.
    rolls = [*map(_parsed, stored)] or _inline_rolls(str(record.get("content")))
    read = (
        (str(r.get("formula") or ""), tuple(_faces(r)), total_of(r.get("total"))) for r in rolls
    )
    return _Message(
        int(record.get("timestamp") or 0),
        str((record.get("speaker") or {}).get("alias") or ""),
        html.unescape(_TAG.sub(" ", str(record.get("flavor") or ""))),
        bool(record.get("whisper") or record.get("blind")),
        tuple(roll for roll in read if roll[1]),
    )


def _inline_rolls(content: str) -> list[Any]:
    texts = (unquote(html.unescape(found)) for found in _INLINE.findall(content))
    # A button that would roll has the same attribute, with a mere formula in it.
    return [_parsed(text) for text in texts if text.startswith('{"')]


def _faces(node: Any, kept: bool = True) -> Iterator[Face]:
    """Dice nest in pools, brackets and functions, in ways that each version has changed."""
    if isinstance(node, list):
        for member in node:
            yield from _faces(member, kept)
    elif isinstance(node, str) and node.startswith('{"class"'):
        yield from _faces(_parsed(node), kept)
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
