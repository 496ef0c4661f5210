"""A roll as a reader finds it, and what the readers share."""

import datetime
import re
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from edad.cli.files.cells import utc
from edad.ledger.already_imported import Fingerprints
from edad.ledger.core.names import LONGEST_NAME
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.dice.events import Die
from edad.ledger.imports.events import Origin
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

MOST_ROLLS = 1_000_000
MOST_SIDES = 1_000_000
_LONGEST = 500
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LABEL = re.compile(r"(?<![tT])\[[^\[\]]*\]")
_BRACKETED = re.compile(r"(?<!\w)\(([0-9]+)\)(?=[dD])|(?<=[dD])\(([0-9]+)\)")
_TERM = re.compile(
    r"(?<![\w])([0-9]*)(?:[dD]([0-9]{1,9}|[fF%]|(?=\())(!!|!p)?|[rR]([0-9]{1,9})(?:-([0-9]{1,9}))?|t\[)"
)

# The lowest and highest faces of a die, when they are known.
Range = tuple[int, int] | None


class Face(NamedTuple):
    value: int
    range: Range
    kept: bool = True


class ParsedRoll(NamedTuple):
    speaker: str
    time: str | None
    text: str | None
    formula: str | None
    dice: tuple[Die, ...]
    loose: tuple[int, ...]
    total: Amount | None
    hidden: bool
    fingerprint: str


@dataclass
class ParsedRolls:
    """The rolls of one file."""

    origin: Origin
    label: str
    rolls: list[ParsedRoll] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    # Where each message is that looks as if it held dice, and gave none.
    unread: list[Message] = field(default_factory=list)
    # How many were left out because the campaign itself had made them.
    own: int = 0
    _fingerprints: Fingerprints = field(default_factory=Fingerprints)

    def add(
        self,
        identity: Iterable[object],
        faces: Iterable[Face],
        *,
        speaker: str,
        time: str | None,
        formula: str | None,
        total: Amount | None,
        text: str | None = None,
        hidden: bool = False,
    ) -> None:
        """`identity` is what tells this roll from any other, in every copy of the file."""
        if len(self.rolls) == MOST_ROLLS:
            raise Refusal("import.too-many-rows", file=self.label, most=MOST_ROLLS)
        dice, loose = [], []
        for face in faces:
            if die := _die(face):
                dice.append(die)
            else:
                loose.append(face.value)
        self.rolls.append(
            ParsedRoll(
                _line(speaker, LONGEST_NAME) or "",
                _line(time),
                _line(text),
                _line(formula),
                tuple(dice),
                tuple(loose),
                total,
                hidden,
                self._fingerprints.of(self.origin, *identity),
            )
        )

    def unread_line(self, number: int) -> None:
        self.unread.append(Message("import.unread-line", line=number))

    def unread_message(self, id: str, speaker: str, time: str | None, text: str) -> None:
        said = [part for part in (speaker, time, text[:60]) if part]
        self.unread.append(Message("import.unread-message", id=id, said=said))

    def finished(self, *, by_time: bool = False) -> "ParsedRolls":
        # Frees their tally, which has an entry for each roll.
        self._fingerprints = Fingerprints()
        if by_time:
            self.rolls.sort(key=lambda roll: roll.time or "")
        return self


@lru_cache(maxsize=4096)
def _die(face: Face) -> Die | None:
    if face.range is None:
        return None
    low, high = face.range
    if not -MOST_SIDES <= low <= face.value <= high <= MOST_SIDES:
        return None
    return Die(face=face.value, low=low, high=high, source="imported", kept=face.kept)


def _line(text: str | None, longest: int = _LONGEST) -> str | None:
    line = " ".join(unicodedata.normalize("NFC", _UNSTORABLE.sub("\ufffd", text or "")).split())
    return sys.intern(line if len(line) <= longest else line[: longest - 1] + "…") or None


def dice_terms(formula: str) -> list[tuple[int, Range]]:
    """How many dice each term of a formula throws, and which. The rest of it need not parse.

    A compounding or penetrating die shows other numbers than its faces, so it has no range.
    """
    terms: list[tuple[int, Range]] = []
    bare = _BRACKETED.sub(r"\1\2", _LABEL.sub(" ", formula[: _LONGEST * 10]))
    for found in _TERM.finditer(bare):
        count, sides, altered, first, last = found.groups()
        range: Range = None
        if first:
            range = (int(first), int(last)) if last else (1, int(first))
        elif sides and not altered:
            range = (-1, 1) if sides in "fF" else (1, 100 if sides == "%" else int(sides))
        if number := int(count[:9] or 1):
            terms.append((number, range))
    return terms


def total_of(value: object) -> Amount | None:
    """A total that a program wrote, which may be no number at all."""
    if isinstance(value, str) and (found := re.match(r"\s*(-?[0-9]{1,30}(?:\.[0-9]+)?)", value)):
        value = Decimal(found[1])
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        return None
    return exact(value) if abs(Decimal(value).adjusted()) < 30 else None


def time_of(milliseconds: object) -> str | None:
    if not isinstance(milliseconds, int | Decimal) or not 0 < milliseconds < 10**13:
        return None
    return utc(datetime.datetime.fromtimestamp(int(milliseconds) // 1000, datetime.UTC))
