"""A World of Warcraft chat log."""

import re
import unicodedata

from edad.cli.files.reading import Source
from edad.cli.importers.parsed_rolls import Face, ParsedRolls
from edad.ledger.core.names import normalise
from edad.ledger.refusal import Refusal

# Older logs have no year. Newer ones have one, and may end in the time zone's hours.
_STAMP = (
    r"[ \t\ufeff]*([0-9]{1,2})/([0-9]{1,2})(?:/([0-9]{4}))? "
    r"([0-9]{1,2}:[0-9]{2}:[0-9]{2})\.([0-9]+)(?:[+-][0-9]+)?\s+"
)
_VERBS = r"rolls|obtient un|würfelt\. Ergebnis:|tira los dados y obtiene|выбрасывает"
# A name is one word or two, so speech that quotes a roll does not fit.
_WORD = r"[^\s:\[\]|]+"
_ROLL = re.compile(
    rf"({_WORD}(?: {_WORD})?) (?:{_VERBS}) "
    r"([0-9]{1,9}) \(([0-9]{1,9}) ?[-–] ?([0-9]{1,9})\)\.?",
    re.IGNORECASE,
)
# Speech has a colon after its speaker.
_SEEMS_A_ROLL = re.compile(r"[^:\[\]|]*[0-9] ?\([0-9]+ ?[-–] ?[0-9]+\)[^:]{0,20}")
_LINE = re.compile(_STAMP)
_ANY_LINE = re.compile(f"^{_STAMP}", re.MULTILINE)


def is_wow(beginning: str) -> bool:
    return bool(_ANY_LINE.search(beginning))


def read_wow(source: Source) -> ParsedRolls:
    parsed = ParsedRolls("wow", source.label)
    for number, line in enumerate(source.text(), 1):
        if not (stamp := _LINE.match(line)):
            continue
        said = " ".join(unicodedata.normalize("NFC", line[stamp.end() :]).split())
        roll = _ROLL.fullmatch(said)
        # An emote puts a verb after the name, in lower case.
        if not roll or roll[1].partition(" ")[2][:1].islower():
            if _SEEMS_A_ROLL.fullmatch(said):
                parsed.unread_line(number)
            continue
        month, day, year, clock, fraction = stamp.groups()
        name, (face, low, high) = roll[1], map(int, roll.groups()[1:])
        if not low <= face <= high:
            place = {"file": source.label, "line": number}
            raise Refusal("import.wow-impossible", **place, face=face, low=low, high=high)
        parsed.add(
            (int(month), int(day), year, clock, fraction, normalise(name), face, low, high),
            [Face(face, (low, high))],
            speaker=name,
            time=f"{year}-{month:0>2}-{day:0>2}T{clock:0>8}" if year else f"{month}/{day} {clock}",
            formula=f"1R{high}" if low == 1 else f"1R{low}-{high}",
            total=face,
        )
    return parsed.finished()
