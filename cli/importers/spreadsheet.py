"""A spreadsheet of rolls: anyone's, or the one that `export --format csv` writes."""

import re
from collections.abc import Callable
from functools import cache, partial

from edad.cli.files import cells
from edad.cli.files.reading import Source
from edad.cli.files.tables import Row, read_table
from edad.cli.importers.columns import Columns
from edad.cli.importers.layout import Hints, Layout, is_for_the_table
from edad.cli.importers.parsed_rolls import MOST_SIDES, Face, ParsedRolls, Range, dice_terms
from edad.cli.importers.secrecy import SECRECY, Secrecy
from edad.ledger.core.names import normalise
from edad.ledger.core.numbers import Amount, whole
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

COLUMNS = (
    *("speaker", "date", "time", "session", "for", *SECRECY),
    *("formula", "modifier", "sides", "faces", "total", "dice", "roll"),
)
# A column headed "Dice" or "Roll" may hold several things. What its numbers are, likeliest first:
_VAGUE = {"roll": ("total", "faces"), "dice": ("faces", "sides")}
_USUAL_SIZES = ("4", "6", "8", "10", "12", "20", "100")
# Only an export has all of these. It has a row for each entry, whether a roll or not.
_OF_EXPORT = ("entry", "outcome", "account", "marks")
_NATURAL = re.compile(
    r"nat(?:ural|urel|\.)? ?([0-9]{1,9})|([0-9]{1,9}) ?nat(?:ural|urel|\.)?", re.I
)
_ONE_DIE = re.compile(r"1?(?:d[0-9%]+|r[0-9]+(?:-[0-9]+)?)", re.I)
_HAS_BONUS = re.compile(r"[+-] ?[0-9]+$")
_BETWEEN_FACES = re.compile(r"[\s,;+|/()\[\]]+")

# Whether the campaign itself holds an entry of this number, time and first faces.
IsOwn = Callable[[str, str, list[int]], bool]


def read_spreadsheet(source: Source, hints: Hints, is_own: IsOwn) -> ParsedRolls:
    layout = Layout("rolls", (*COLUMNS, *_OF_EXPORT), hints)
    table = read_table(source, layout.score, hints.sheet, is_for_the_table)
    if not layout.score(table.header) and len(table.header) < 2:
        raise Refusal("import.unknown-format", file=source.label)
    is_export = {layout.id_of(title) for title in table.header} >= set(_OF_EXPORT)
    columns = Columns(table, layout if is_export else Layout("rolls", COLUMNS, hints))
    # With nothing else to make a total from, a column headed "Roll" holds the die as it fell.
    is_bare = "roll" in columns.at and not {"total", "faces", "formula", "modifier"} & {*columns.at}
    _settle_vague(columns)
    columns.expect("total", "faces")
    reader = _Reader(
        columns, ParsedRolls("spreadsheet", source.label), is_own if is_export else None, is_bare
    )
    columns.leave_others_out()
    if "speaker" not in columns.at:
        columns.warn("import.no-speakers")
    columns.each(reader.read)
    reader.parsed.warnings += table.warnings
    if hints.sides and not any(roll.dice for roll in reader.parsed.rolls):
        reader.parsed.warnings.append(Message("import.sides-unused"))
    if reader.sizeless:
        reader.parsed.warnings.append(Message("import.no-sizes", count=reader.sizeless))
    return reader.parsed.finished()


def _settle_vague(columns: Columns) -> None:
    for id, numbers in _VAGUE.items():
        if (index := columns.at.pop(id, None)) is None:
            continue
        sample = [text for row in columns.table.rows[:200] if (text := columns.text(row, index))]
        meanings: tuple[str, ...] = ("for",)
        if 2 * sum(bool(dice_terms(text)) for text in sample) > len(sample):
            meanings = ("formula", "sides")
        elif 2 * sum(text[-1].isdigit() for text in sample) >= len(sample):
            meanings = ("sides",) if id == "dice" and _holds_sizes(columns, index) else numbers
        if meaning := next((meaning for meaning in meanings if meaning not in columns.at), None):
            columns.at[meaning] = index
        else:
            columns.others[index] = columns.table.title(index)


def _holds_sizes(columns: Columns, index: int) -> bool:
    """Whether "20" there is a d20: all are usual sizes, and some total falls short of its own."""
    pairs = [(columns.text(r, index), columns.text(r, "total")) for r in columns.table.rows[:200]]
    return all(size in _USUAL_SIZES for size, _ in pairs if size) and any(
        size and total.isdecimal() and len(total) < 4 and int(total) < int(size)
        for size, total in pairs
    )


class _Reader:
    def __init__(
        self, columns: Columns, parsed: ParsedRolls, is_own: IsOwn | None, is_bare: bool
    ) -> None:
        self._is_bare = is_bare
        self.parsed = parsed
        self.sizeless = 0
        self._columns = columns
        self._secrecy = Secrecy(columns)
        self._is_own = is_own
        self._own_entries: dict[str, bool] = {}
        self._terms = cache(dice_terms)
        headed_d20 = (
            "faces" in columns.at and normalise(columns.table.title(columns.at["faces"])) == "d20"
        )
        self._usual_sides = columns.layout.hints.sides or (20 if headed_d20 else None)
        month_first = columns.month_first(["date", "time"])
        self._moment = partial(cells.read_moment, month_first=month_first)

    def read(self, row: Row) -> None:
        columns = self._columns
        filled = [id for id in columns.at if columns.text(row, id)]
        if len(filled) < 2 and not {"total", "faces"} & set(filled):
            columns.leave_out(row)
            return
        speaker, formula, text = (columns.text(row, id) for id in ("speaker", "formula", "for"))
        total, natural = columns.read(row, "total", _total) or (None, [])
        shown = columns.read(row, "faces", _faces) or natural
        time = self._time(row)
        if self._is_own:
            entry = columns.text(row, "entry")
            if entry not in self._own_entries:
                self._own_entries[entry] = self._is_own(entry, time, shown)
            if columns.text(row, "account") and not (formula or shown or total is not None):
                return
            if self._own_entries[entry]:
                self.parsed.own += 1
                return
        modifier = columns.read(row, "modifier", cells.whole_or_zero) or 0
        if not shown and isinstance(total, int) and _ONE_DIE.fullmatch(formula):
            shown = [total - modifier]
        if modifier and formula and not _HAS_BONUS.search(formula):
            formula += f"{modifier:+}"
        # An export words what a roll was for in its own language, and may leave the zone out.
        facts = (normalise(speaker), time.removesuffix("Z"), normalise(formula), shown, total)
        has_size = self._usual_sides or columns.text(row, "sides")
        if self._is_bare and has_size and isinstance(total, int) and not formula:
            shown = [total]
        self.parsed.add(
            facts if ":" in time else (*facts, normalise(text)),
            self._sized(row, shown, formula),
            speaker=speaker,
            time=time,
            formula=formula,
            total=total,
            text=text,
            hidden=self._secrecy.hides(row),
        )

    def _time(self, row: Row) -> str:
        """A whole date if there is one, or else the session and the time as they were written."""
        parts = (self._columns.read(row, id, self._when) for id in ("date", "time"))
        date, time = (part or "" for part in parts)
        if _is_iso(time) or (_is_iso(date) and not time):
            return time or date
        if _is_iso(date) and cells.read_clock(time):
            return f"{date[:10]}T{time}"
        return " ".join(filter(None, [self._columns.text(row, "session"), date, time]))

    def _when(self, cell: str) -> str:
        if clock := cells.read_clock(cell):
            return clock
        try:
            return self._moment(cell)
        except Refusal:
            # An impossible date is refused. "Dawn" or "9/17 20:58" is kept as it is.
            if cells.is_full_date(cell):
                raise
            return "" if cells.is_unknown(cell) else cell

    def _sized(self, row: Row, shown: list[int], formula: str) -> list[Face]:
        terms = self._terms(formula)
        thrown, kinds = sum(count for count, _ in terms), {range for _, range in terms}
        ranges: list[Range] = [None] * len(shown)
        if sides := self._columns.read(row, "sides", _sides):
            ranges = [(1, sides)] * len(shown)
        elif thrown == len(shown):
            ranges = [range for count, range in terms for _ in shown[:count]]
        elif len(kinds) == 1 and thrown < len(shown):
            ranges = [*kinds] * len(shown)
        elif not terms and (sides := self._usual_sides):
            ranges = [(1, sides)] * len(shown)
        self.sizeless += bool(shown) and not terms and not sides
        for face, range in zip(shown, ranges, strict=True):
            if range and not range[0] <= face <= range[1] and not self._is_own:
                fault = Refusal("import.impossible-face", face=face, low=range[0], high=range[1])
                column = "faces" if self._columns.text(row, "faces") else "total"
                raise self._columns.fault(row, column, fault)
        return [Face(face, range) for face, range in zip(shown, ranges, strict=True)]


def _is_iso(text: str) -> bool:
    return re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T|$)", text) is not None


def _total(cell: str) -> tuple[Amount | None, list[int]]:
    """The total, or the face that was noted in its place: "Nat20" does not say the total."""
    if found := _NATURAL.fullmatch(cell):
        return None, [int(found[1] or found[2])]
    return None if cells.is_unknown(cell) else cells.read_number(cell), []


def _faces(cell: str) -> list[int]:
    if found := _NATURAL.fullmatch(cell):
        return [int(found[1] or found[2])]
    if cells.is_unknown(cell):
        return []
    if cells.is_full_date(cell) or re.fullmatch("[0-9]+[.,]0+", cell):
        return [cells.read_whole(cell)]
    try:
        return [cells.read_whole(part) for part in _BETWEEN_FACES.split(cell) if part]
    except Refusal:
        raise Refusal("import.not-faces", text=cell) from None


def _sides(cell: str) -> int | None:
    if cells.is_unknown(cell):
        return None
    return whole(
        cells.read_whole(re.sub("^1?[dD]", "", cell).replace("%", "100")), "d", 1, MOST_SIDES
    )
