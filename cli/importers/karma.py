"""A spreadsheet of karma movements."""

from collections.abc import Iterable
from functools import partial

from edad.cli.files.cells import read_moment, read_whole
from edad.cli.files.reading import Source
from edad.cli.files.tables import Row, read_table
from edad.cli.importers.columns import Columns, Hints, Layout
from edad.cli.importers.plan import Plan, check_size
from edad.cli.importers.secrecy import SECRECY, Secrecy
from edad.cli.importers.speakers import Speakers
from edad.cli.output import Columns as Listing
from edad.cli.output import signed
from edad.ledger.campaign import Campaign
from edad.ledger.imports.commands import ImportKarma, Movement
from edad.ledger.imports.earlier import Fingerprints, already_in, earlier_commands
from edad.ledger.messages import Message
from edad.ledger.names import clean_text, fold
from edad.ledger.refusal import Refusal
from edad.ledger.state import State

COLUMNS = ("character", "amount", "earned", "spent", "date", "reason", *SECRECY)


def plan_karma(campaign: Campaign, source: Source, name: str, hints: Hints) -> Plan:
    layout = Layout("karma", COLUMNS, hints)
    table = read_table(source, layout.score, hints.sheet)
    check_size(len(table.rows), source.label)
    state = campaign.state()
    movements = _movements(Columns(table, layout), Speakers(state, hints.names))
    undated = {m.fingerprint for m in movements if m.date is None}
    earlier = earlier_commands(campaign.stream, ImportKarma)
    known = already_in(
        [m.fingerprint for m in movements],
        undated,
        ([m.fingerprint for m in command.movements] for command in earlier),
    )
    new = tuple(m for m in movements if m.fingerprint not in known)
    command = ImportKarma(file=name, movements=new)
    skipped = len(table.rows) - len(new)
    return Plan(command, len(new), skipped, _balances(state, new), warnings=table.warnings)


def _movements(columns: Columns, speakers: Speakers) -> list[Movement]:
    columns.expect("character")
    columns.expect("amount", "earned", "spent")
    if "amount" in columns.at:
        for id in ("earned", "spent"):
            if (index := columns.at.pop(id, None)) is not None:
                columns.others[index] = columns.table.title(index)
    secrecy = Secrecy(columns)
    columns.leave_others_out()
    read_date = partial(read_moment, month_first=columns.month_first(["date"]))

    def amount(row: Row) -> int:
        if "amount" in columns.at:
            return columns.needed(row, "amount", read_whole)
        earned, spent = (columns.read(row, id, read_whole) for id in ("earned", "spent"))
        if earned is None and spent is None:
            raise columns.fault(row, "earned", Refusal("import.blank-cell"))
        return (earned or 0) - abs(spent or 0)

    def movement(row: Row) -> Movement | None:
        who = columns.needed(row, "character", speakers.character).id
        date = (columns.read(row, "date", read_date) or "")[:10] or None
        reason = columns.read(row, "reason", clean_text)
        if not (change := amount(row)):
            columns.warn("import.zero-left-out", row=row.number)
            return None
        if not date:
            undated.append(row.number)
        return Movement(
            who=who,
            amount=change,
            date=date,
            reason=reason,
            secret=secrecy.hides(row),
            fingerprint=fingerprints.of(who, change, date, fold(reason or "")),
        )

    fingerprints = Fingerprints()
    undated: list[int] = []
    movements = columns.each(movement)
    speakers.check_all_met()
    if undated:
        columns.warn("import.undated", count=len(undated), row=undated[0])
    return movements


def _balances(state: State, movements: Iterable[Movement]) -> list[object]:
    sums: dict[str, int] = {}
    for movement in movements:
        sums[movement.who] = sums.get(movement.who, 0) + movement.amount
    rows = [
        (c.name, c.karma, signed(sums[c.id]), c.karma + sums[c.id])
        for c in map(state.character, sums)
    ]
    header = ["", *(Message(f"import.title.{title}") for title in ("before", "change", "after"))]
    return [Listing(rows, header)]
