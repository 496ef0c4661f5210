"""Foundry VTT's chat messages: JSON lines up to version 10, and a LevelDB folder since."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from edad.cli.files.reading import Source
from edad.cli.importers.columns import placed
from edad.cli.importers.foundry_html import public_text
from edad.cli.importers.foundry_rolls import MALFORMED, Roll, parsed, rolls_of
from edad.cli.importers.parsed_rolls import ParsedRolls, time_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

KEY_PREFIX = b"!messages!"
_BEGINNING = re.compile(r'\A\s*(?:\[\s*)?\{\s*"|\n\{"')
# What a throw leaves behind. An item's card may quote a formula, and has none of these.
_THROWN = re.compile(r'"(?:results|rolls|dice)\\*": ?\[[{0-9]|\b(?:dice|roll)-(?:total|result)\b')
_DIE = re.compile(r'(?<![a-zA-Z0-9])[0-9]*d(?:4|6|8|10|12|20|100)\b|"(?:faces|sides)\\*": ?[0-9]')
_OF_FOUNDRY = {"speaker", "whisper", "roll", "rolls", "$$deleted"}


class _Message(NamedTuple):
    """All that is kept of one until the end of the file, as a later record may replace it."""

    milliseconds: int
    speaker: str
    flavour: str
    hidden: bool
    rolls: list[Roll]
    # Whether a part of its flavour was for the GM alone.
    withheld: bool


def is_foundry(beginning: str) -> bool:
    return bool(_BEGINNING.search(beginning))


def json_records(source: Source) -> Iterator[tuple[Message, Any]]:
    """A record on each line, or one JSON list of them."""
    if source.text().read(1000).lstrip().startswith("["):
        try:
            records = parsed(source.text().read())
        except MALFORMED as error:
            place = Message("file.at-line", file=source.label, line=getattr(error, "lineno", 1))
            raise placed(Refusal("import.not-foundry"), place) from None
        for number, record in enumerate(records, 1):
            yield Message("import.at-message", file=source.label, id=number), record
        return
    for number, line in enumerate(source.text(), 1):
        if text := line.strip().lstrip("\ufeff"):
            yield Message("file.at-line", file=source.label, line=number), text


def read_foundry(label: str, records: Iterable[tuple[Message, Any]]) -> ParsedRolls:
    messages = _latest(label, records)
    found = ParsedRolls("foundry", label)
    if withheld := sum(message.withheld for message in messages.values() if message.rolls):
        found.warnings.append(Message("import.text-withheld", count=withheld))
    for id in sorted(messages, key=lambda id: (messages[id].milliseconds, id)):
        message = messages.pop(id)
        time = time_of(message.milliseconds)
        if not message.rolls:
            found.unread_message(id, message.speaker, time, message.flavour.strip())
        for roll in message.rolls:
            found.add(
                [id],
                roll.faces,
                speaker=message.speaker,
                time=time,
                formula=roll.formula,
                total=roll.total,
                text=message.flavour,
                hidden=message.hidden or roll.hidden,
            )
    return found.finished()


def _latest(label: str, records: Iterable[tuple[Message, Any]]) -> dict[str, _Message]:
    """The messages that hold dice, or look as if they did."""
    messages: dict[str, _Message] = {}
    for count, (place, raw) in enumerate(records):
        try:
            record = parsed(raw)
            if "$$indexCreated" in record or "$$indexRemoved" in record:
                continue
            if not count and not ("_id" in record and _OF_FOUNDRY & record.keys()):
                raise Refusal("import.unknown-json", file=label)
            id = str(record["_id"])
            messages.pop(id, None)
            if not record.get("$$deleted"):
                rolls = rolls_of(record)
                if rolls or _seems_thrown(record):
                    messages[id] = _message(record, rolls)
        except MALFORMED:
            raise placed(Refusal("import.not-foundry"), place) from None
    return messages


def _seems_thrown(record: dict[str, Any]) -> bool:
    text = json.dumps(record, default=str)
    return bool(_THROWN.search(text) and _DIE.search(text))


def _message(record: dict[str, Any], rolls: list[Roll]) -> _Message:
    flavour, withheld = public_text(str(record.get("flavor") or ""))
    hidden = bool(record.get("whisper") or record.get("blind"))
    speaker = str((record.get("speaker") or {}).get("alias") or "")
    return _Message(int(record.get("timestamp") or 0), speaker, flavour, hidden, rolls, withheld)
