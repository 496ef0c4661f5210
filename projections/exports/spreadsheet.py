"""The log as CSV: a row for each roll that stands, and one for any other entry."""

import csv
import io
from collections.abc import Iterable, Iterator
from decimal import Decimal

from edad.ledger.core.audience import TABLE
from edad.ledger.dice.events import Die, Roll, RollDetailed
from edad.ledger.dice.rolling import die_name
from edad.ledger.imports.events import RollImported
from edad.ledger.messages import Joined, Message, render
from edad.ledger.reading import Corrections
from edad.projections.exports.account import Account
from edad.projections.narration.imports import roller
from edad.projections.narration.rolls import what_for
from edad.projections.plain import printable
from edad.projections.story.log import LogEntry

COLUMNS = (
    *("entry", "time", "character", "what-for", "formula", "faces", "total", "outcome", "hidden"),
    *("text", "fate"),
)
# A spreadsheet runs a cell that begins with one of these.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
Row = dict[str, object]


def plain_csv(account: Account, language: str) -> Iterator[str]:
    return _lines(account, language, french=False)


def french_csv(account: Account, language: str) -> Iterator[str]:
    """With semicolons, decimal commas, and the mark by which Excel knows UTF-8."""
    lines = _lines(account, language, french=True)
    yield "\ufeff" + next(lines)
    yield from lines


def _lines(account: Account, language: str, *, french: bool) -> Iterator[str]:
    def cell(value: object) -> str:
        if isinstance(value, bool):
            value = Message("export.yes" if value else "export.no")
        if isinstance(value, int | Decimal):
            return format(Decimal(value), "f").replace(".", "," if french else ".")
        text = printable(render(value, language))
        return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text

    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=";" if french else ",", lineterminator="\n")

    def line(row: Row) -> str:
        buffer.seek(0)
        buffer.truncate()
        writer.writerow([cell(row.get(column)) for column in COLUMNS])
        return buffer.getvalue()[:-1]

    yield line({column: Message(f"export.column.{column}") for column in COLUMNS})
    for row in _rows(account):
        if french and (time := str(row["time"]))[10:11] == "T":
            row["time"] = f"{time[:10]} {time[11:].removesuffix('Z')}"
        yield line(row)


def _rows(account: Account) -> Iterator[Row]:
    corrections = account.view.corrections(account.after)
    for entry in account.entries():
        rolls = [_of_roll(entry, roll) for roll in _standing(entry, corrections)]
        first, *others = rolls or [{"hidden": entry.audience != TABLE}]
        shared: Row = {"entry": entry.entry, "time": entry.time}
        yield shared | first | {"text": Joined(entry.lines, "\n"), "fate": entry.marks()}
        yield from (shared | row for row in others)
        if not entry.undone:
            yield from (shared | _of_imported(roll) for roll in account.imported_rolls(entry))


def _standing(entry: LogEntry, corrections: Corrections) -> Iterator[Roll]:
    """A roll that was undone or superseded is told in words only, so that columns add up."""
    records = (record for record in entry.records if record.kind == "dice.rolled")
    pairs = zip(entry.narrator.rolls, records, strict=True)
    return (roll for roll, record in pairs if corrections.stands(record))


def _of_roll(entry: LogEntry, roll: Roll) -> Row:
    narrator = entry.narrator
    details = (e for _, e in narrator.events if isinstance(e, RollDetailed) and e.key == roll.key)
    secret_sum = any(detail.sum for detail in details)
    outcome = {None: None, True: Message("export.success"), False: Message("export.failure")}
    return {
        "character": narrator.name(roll.by) if roll.by else None,
        "what-for": what_for(roll, narrator.system),
        "formula": _formula(roll),
        "faces": _faces(die.face for die in roll.dice),
        "total": roll.sum.total if roll.sum else None,
        "outcome": outcome[roll.success],
        "hidden": roll.audience != TABLE or secret_sum or not roll.outcome_is_public,
    }


def _of_imported(entry: LogEntry) -> Row:
    roll = entry.records[0].event
    assert isinstance(roll, RollImported)
    return {
        "time": roll.time or "",
        "character": roller(entry.narrator, roll),
        "what-for": roll.text,
        "formula": roll.formula,
        "faces": _faces(roll.faces),
        "total": roll.total,
        "hidden": entry.audience != TABLE,
    }


def _formula(roll: Roll) -> str:
    """With its terms added up. One who may not see the sum is told the dice alone."""
    if (whole := roll.sum) is None:
        return _dice(roll.dice)
    formula = f"({whole.expression})*{whole.times}" if whole.times != 1 else whole.expression
    bonus = sum(term.amount for term in whole.terms)
    return f"{formula}{bonus:+}" if bonus else formula


def _dice(dice: Iterable[Die]) -> str:
    names = (die_name(die.low, die.high) for die in dice if not die.veiled)
    return "+".join(f"1{name}" if name.startswith("d") else name for name in names)


def _faces(faces: Iterable[int]) -> object:
    """Apart by spaces, as a French spreadsheet would read "4,3" as one number."""
    found = list(faces)
    return found[0] if len(found) == 1 else " ".join(map(str, found))
