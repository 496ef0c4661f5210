"""The text that Foundry's "Export chat log" saves. It has each term's sum, but not its dice."""

import re
from collections.abc import Iterator

from edad.cli.files.cells import read_moment
from edad.cli.files.reading import Source
from edad.cli.importers.parsed_rolls import Face, ParsedRolls, dice_terms, total_of
from edad.ledger.core.names import normalise
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

# Foundry dates it the American way, whatever its language.
_HEADING = re.compile(
    r"^\[([0-9]{1,2}/[0-9]{1,2}/[0-9]{4}, [0-9]{1,2}:[0-9]{2}:[0-9]{2}\s[AP]M)\] ?(.*)", re.M
)
_ROLL = re.compile(r"(.{1,500}) = ([-+*/%.()0-9 ]{1,500}) = (-?[0-9]{1,30}(?:\.[0-9]+)?)")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_OPERATOR = re.compile(" [-+*/] ")
_ONE_DIE = re.compile("1?d([0-9]{1,9})", re.IGNORECASE)
_NUMBER = re.compile("[0-9]{1,9}")
_RULE = "-" * 27


def is_foundry_log(beginning: str) -> bool:
    return bool(_HEADING.search(beginning))


def read_foundry_log(source: Source, *, public: bool) -> ParsedRolls:
    """The log does not say what was whispered, so its rolls are the GM's unless `public`."""
    parsed = ParsedRolls("foundry", source.label)
    for number, stamp, speaker, lines in _messages(source):
        rolls = [r for r in map(_ROLL.fullmatch, lines) if r and dice_terms(r[1])]
        for formula, working, total in (roll.groups() for roll in rolls):
            parsed.add(
                (stamp, normalise(speaker), formula, working),
                _faces(formula, working),
                speaker=speaker,
                time=_time(stamp),
                formula=formula,
                total=total_of(total),
                hidden=not public,
            )
        # A card's text has the formula on a line of its own, and then bare numbers.
        if not rolls and any(map(_NUMBER.fullmatch, lines)) and any(map(dice_terms, lines)):
            parsed.unread_line(number)
    if not public:
        parsed.warnings.append(Message("import.log-hidden"))
    return parsed.finished()


def _messages(source: Source) -> Iterator[tuple[int, str, str, list[str]]]:
    """Each with its first line's number, its time, its speaker and its lines."""
    message: tuple[int, str, str, list[str]] | None = None
    for number, raw in enumerate(source.text(), 1):
        line = " ".join(raw.lstrip("\ufeff").split())
        if message is None and (heading := _HEADING.match(line)):
            message = number, heading[1], heading[2], []
        elif message and line == _RULE:
            yield message
            message = None
        elif message:
            message[3].append(line)
    if message:
        yield message


def _time(stamp: str) -> str:
    try:
        return read_moment(stamp, month_first=True)
    except Refusal:
        return stamp


def _faces(formula: str, working: str) -> Iterator[Face]:
    """Only a term of one plain die shows its face."""
    terms, sums = _OPERATOR.split(_LABEL.sub("", formula)), _OPERATOR.split(working)
    for term, shown in zip(terms, sums, strict=True) if len(terms) == len(sums) else ():
        if (die := _ONE_DIE.fullmatch(term.strip())) and _NUMBER.fullmatch(shown):
            yield Face(int(shown), (1, int(die[1])))
