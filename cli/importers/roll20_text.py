"""Roll20's chat, copied from the page and pasted into a text file."""

import re
from dataclasses import dataclass

from edad.cli.files.reading import Source
from edad.cli.importers.parsed_rolls import ParsedRolls, dice_terms, total_of
from edad.cli.importers.roll20 import WHISPER
from edad.cli.importers.roll20_faces import written_faces
from edad.ledger.core.names import normalise

_BEGINNING = re.compile(r"(?:^|[:)]) ?rolling [^\n]*d[0-9fF%(][^\n]*\n\s*[({]", re.MULTILINE)
_SPOKEN = re.compile(
    r"((?:\w+ [0-9]{1,2}, [0-9]{4} )?[0-9]{1,2}:[0-9]{2} ?[AP]M)? ?([^:]{1,80}): ?(.*)"
)
_ROLLING = re.compile(r"(\([^()]*\))? ?rolling (.+)")
_WORKING = re.compile(r"[-+*/.,(){}0-9 ]*(?:= ?-?[0-9.]*)?|(?:floor|ceil|round|abs)\(.*")
_RESULT = re.compile(r"(.*)= ?(-?[0-9]{1,30}(?:\.[0-9]+)?)")


@dataclass
class _Begun:
    line: int
    formula: str
    hidden: bool
    working: str = ""


def is_pasted_chat(beginning: str) -> bool:
    return bool(_BEGINNING.search(beginning))


def read_pasted_chat(source: Source) -> ParsedRolls:
    parsed = ParsedRolls("roll20", source.label)
    speaker, stamp, whispering = "", None, False
    begun: _Begun | None = None

    def give_up() -> None:
        if begun and dice_terms(begun.formula):
            parsed.unread_line(begun.line)

    for number, raw in enumerate(source.text(), 1):
        line = " ".join(raw.lstrip("\ufeff").split())
        if begun and len(begun.working) < 10_000 and _WORKING.fullmatch(line):
            begun.working += line
            result = _RESULT.fullmatch(begun.working)
            if result and (faces := written_faces(result[1], begun.formula)):
                parsed.add(
                    (stamp, normalise(speaker), begun.formula, begun.working),
                    faces,
                    speaker=speaker,
                    time=stamp,
                    formula=begun.formula,
                    total=total_of(result[2]),
                    hidden=begun.hidden,
                )
                begun = None
            continue
        give_up()
        if not _ROLLING.match(line) and (spoken := _SPOKEN.fullmatch(line)):
            stamp, speaker, line = spoken.groups()
            whispering = bool(whisper := WHISPER.fullmatch(speaker))
            if whisper:
                speaker = whisper[2] if whisper[1].lower() in ("from", "de") else ""
        rolling = _ROLLING.fullmatch(line)
        begun = _Begun(number, rolling[2], whispering or bool(rolling[1])) if rolling else None
    give_up()
    return parsed.finished()
