"""Numbers and dates, as French and English spreadsheets write them."""

import datetime
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache

from edad.ledger.core.names import normalise
from edad.ledger.core.numbers import LARGEST, Amount, exact
from edad.ledger.messages import spellings
from edad.ledger.refusal import Refusal

_SIGNS = str.maketrans({"−": "-", "–": "-", "’": " ", "'": " "})
_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,30}(?:[.,][0-9]{1,30})?|[.,][0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?"
)
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(
    r"([+-]?[1-9][0-9]{0,2}([ .,])[0-9]{3}(?:\2[0-9]{3}){0,5})(?:(?!\2)[.,]([0-9]+))?"
)

_CLOCK = re.compile(
    r"(?:^|(?<=[0-9])t|[ ,]+(?:a |at )?)"
    r"([0-9]{1,2})(?::|\s?h\s?)([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?"
    r"\s*([ap]\.?m\.?)?\s*(z|utc|gmt|[+-][0-9]{2}:?[0-9]{2})?$"
)
_PARTS = re.compile(r"[0-9]+|[^\W0-9_]+")
_TWO_WAYS = re.compile(r"([0-9]{1,2})[/.\- ]([0-9]{1,2})[/.\- ](?:[0-9]{4}|[0-9]{2})(?![0-9:h])")
_FULL_DATE = re.compile(r"[0-9]{4}([/.-])[0-9]{1,2}\1[0-9]|[0-9]{1,2}([/.-])[0-9]{1,2}\2[0-9]{4}")
# A date cell that lost its format shows the days since this one.
_SERIAL_ORIGIN = datetime.datetime(1899, 12, 30)
_SERIAL = re.compile(r"[3-6][0-9]{4}(?:[.,][0-9]+)?")


def is_unknown(cell: str) -> bool:
    """Whether it is a way to say that there is no value."""
    return not cell.strip("-–—?") or normalise(cell) in _words("file.unknown")


@cache
def _words(key: str) -> frozenset[str]:
    return frozenset(map(normalise, spellings(key)))


def read_number(cell: str) -> Amount:
    if cell.isascii() and cell.isdigit() and len(cell) < 10:
        return int(cell)
    digits = (str(int(sign) if sign.isdecimal() else sign) for sign in " ".join(cell.split()))
    text = re.sub(r"^([+-]) ", r"\1", "".join(digits).translate(_SIGNS))
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if _EITHER.fullmatch(text):
        raise Refusal("file.two-numbers", text=cell, whole=re.sub("[.,]", "", text))
    if grouped := _GROUPED.fullmatch(text):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    if not _NUMBER.fullmatch(text):
        raise Refusal("file.became-date" if _became_date(cell) else "file.not-number", text=cell)
    if abs(number := Decimal(text.replace(",", "."))) > LARGEST:
        raise Refusal("file.number-too-large", text=cell, most=LARGEST)
    return exact(number)


def read_whole(cell: str) -> int:
    if not isinstance(number := read_number(cell), int):
        raise Refusal("file.not-whole", text=cell)
    return number


def whole_or_zero(cell: str) -> int:
    return 0 if is_unknown(cell) else read_whole(cell)


def is_full_date(cell: str) -> bool:
    """Whether it has the shape of one in figures, even an impossible one."""
    return bool(_FULL_DATE.match(cell))


def _became_date(cell: str) -> bool:
    parts = _PARTS.findall(normalise(cell))
    return is_full_date(cell) or (len(parts) > 1 and any(part in _months() for part in parts))


@cache
def _months() -> dict[str, int]:
    """Each month's names, and those of their beginnings that fit no other."""
    names = [(name, n) for n in range(1, 13) for name in _words(f"file.month.{n}")]
    begun = {(name[:size], n) for name, n in names for size in (3, 4, 5, len(name))}
    return {word: n for word, n in begun if all(m == n for w, m in begun if w == word)}


def date_order(cell: str) -> str | None:
    """Which comes first when only one can, "day" or "month"; else "either", if it matters."""
    if not (found := _TWO_WAYS.match(cell)):
        return None
    first, second = int(found[1]), int(found[2])
    if first == second or min(first, second) > 12:
        return None
    return "day" if first > 12 else "month" if second > 12 else "either"


def read_moment(cell: str, *, month_first: bool = False) -> str:
    """A date, with its time of day if it has one, in ISO 8601."""
    text = " ".join(cell.lower().replace("à", "a").split())
    try:
        if _SERIAL.fullmatch(text):
            seconds = round(Decimal(text.replace(",", ".")) * 86_400)
            moment = _SERIAL_ORIGIN + datetime.timedelta(seconds=seconds)
            return moment.isoformat().removesuffix("T00:00:00")
        if not (clock := _CLOCK.search(text)):
            return _date(_PARTS.findall(normalise(text)), month_first).isoformat()
        day = _date(_PARTS.findall(normalise(text[: clock.start()])), month_first)
        moment = datetime.datetime.combine(day, _time(clock))
        if not (zone := clock[5]):
            return moment.isoformat().removesuffix("T00:00:00")
        offset = zone if zone[0] in "+-" else "Z"
        return utc(datetime.datetime.fromisoformat(moment.isoformat() + offset))
    except (ValueError, OverflowError):
        raise Refusal("input.not-date", text=cell) from None


def read_clock(cell: str) -> str | None:
    """A time of day alone, as HH:MM:SS."""
    clock = _CLOCK.match(" ".join(cell.lower().split()))
    try:
        return _time(clock).isoformat() if clock else None
    except ValueError:
        return None


def utc(moment: datetime.datetime) -> str:
    return moment.astimezone(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _time(clock: re.Match[str]) -> datetime.time:
    hour = int(clock[1])
    if clock[4]:
        hour = hour % 12 + 12 * clock[4].startswith("p")
    return datetime.time(hour, int(clock[2]), int(clock[3] or 0))


def _date(words: Iterable[str], month_first: bool) -> datetime.date:
    parts = [part for part in words if part not in _words("file.date-filler")]
    # "mar." is Tuesday as well as March.
    if len(parts) == 4 and parts[0].isalpha():
        del parts[0]
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif first.isalpha() or (month_first and second.isdigit()):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    if len(year) not in (2, 4):
        raise ValueError(year)
    full_year = int(year) if len(year) == 4 else datetime.datetime.strptime(year, "%y").year
    return datetime.date(full_year, _months().get(month) or int(month), int(day))
