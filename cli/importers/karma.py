"""A spreadsheet of karma movements."""

from collections.abc import Callable, Iterable
from functools import partial

from edad.cli.files.cells import is_full_date, is_unknown, read_moment, read_whole, whole_or_zero
from edad.cli.files.reading import Source
from edad.cli.files.tables import Row, read_table
from edad.cli.importers.columns import Columns
from edad.cli.importers.layout import Hints, Layout, is_for_the_table, says
from edad.cli.importers.plan import Change, Listing, Plan, check_size
from edad.cli.importers.secrecy import SECRECY, Secrecy
from edad.cli.importers.speakers import Speakers
from edad.ledger.already_imported import Fingerprints, already_in, earlier_commands
from edad.ledger.campaign import Campaign
from edad.ledger.core.names import clean_text, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.imports.commands import ImportKarma, Movement
from edad.ledger.messages import Message
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal

COLUMNS = ("character", "amount", "earned", "spent", "date", "reason", *SECRECY)


def plan_karma(campaign: Campaign, source: Source, name: str, hints: Hints) -> Plan:
    layout = Layout("karma", COLUMNS, hints)
    table = read_table(source, layout.score, hints.sheet, is_for_the_table)
    check_size(len(table.rows), source.label)
    state = campaign.state()
    movements = _movements(Columns(table, layout), Speakers(state, hints.names))
    undated = {m.fingerprint for m in movements if m.date is None}
    earlier = list(earlier_commands(Reader(campaign), ImportKarma))
    known = already_in(
        [m.fingerprint for m in movements],
        undated,
        ([m.fingerprint for m in command.movements] for command in earlier),
    )
    new = tuple(m for m in movements if m.fingerprint not in known)
    # Read with other columns, the same rows have other fingerprints.
    if len(new) > 1 and any(_amounts_of(new) == _amounts_of(c.movements) for c in earlier):
        table.warnings.append(Message("import.same-amounts"))
    command = ImportKarma(file=name, movements=new)
    skipped = len(table.rows) - len(new)
    return Plan(command, len(new), skipped, _balances(state, new), warnings=table.warnings)


def _amounts_of(movements: Iterable[Movement]) -> list[tuple[str, int]]:
    return sorted((movement.who, movement.amount) for movement in movements)


def _movements(columns: Columns, speakers: Speakers) -> list[Movement]:
    columns.expect("character")
    amount = _amounts(columns)
    secrecy = Secrecy(columns)
    columns.leave_others_out()
    read_date = partial(_date, month_first=columns.month_first(["date"]))

    def movement(row: Row) -> Movement | None:
        who = columns.needed(row, "character", speakers.character).id
        date, written = columns.read(row, "date", read_date), columns.text(row, "date")
        reason = columns.read(row, "reason", clean_text)
        if not (change := amount(row)):
            columns.warn("import.zero-left-out", row=row.number)
            return None
        if not date and not is_unknown(written):
            of_the_story.append(written)
            reason = " — ".join(filter(None, [written, reason]))
        elif not date:
            undated.append(row.number)
        return Movement(
            who=who,
            amount=change,
            date=date,
            reason=reason,
            secret=secrecy.hides(row),
            fingerprint=fingerprints.of(who, change, date, normalise(reason or "")),
        )

    fingerprints = Fingerprints()
    undated: list[int] = []
    of_the_story: list[str] = []
    movements = columns.each(movement)
    speakers.check_all_met()
    if undated:
        columns.warn("import.undated", count=len(undated), row=undated[0])
    if of_the_story:
        columns.warn("import.story-dates", count=len(of_the_story), text=of_the_story[0][:60])
    return _by_date(movements)


def _date(cell: str, *, month_first: bool) -> str | None:
    """None for a date of the story's own calendar. An impossible one of ours is refused."""
    try:
        return read_moment(cell, month_first=month_first)[:10]
    except Refusal:
        if is_full_date(cell):
            raise
        return None


def _by_date(movements: list[Movement]) -> list[Movement]:
    """Oldest first, then the undated. A file that runs backward does so within a day too."""
    dated = [movement for movement in movements if movement.date]
    dates = [movement.date or "" for movement in dated]
    if dates == sorted(dates, reverse=True) and len(set(dates)) > 1:
        dated.reverse()
    return sorted(dated, key=lambda m: m.date or "") + [m for m in movements if not m.date]


def _amounts(columns: Columns) -> Callable[[Row], int]:
    """A column each for gains and spends, or a signed one, or one whose sign is a word apart."""
    columns.expect("amount", "earned", "spent")
    at = columns.at
    # Beside both of them, a column headed "Karma" is the balance.
    apart = "amount" not in at or (
        {"earned", "spent"} <= {*at} and not columns.is_hinted(at["amount"])
    )
    for id in ("amount",) if apart else ("earned", "spent"):
        columns.set_aside(id)
    if apart:
        return partial(_difference, columns)
    if (way := _column_of_ways(columns)) is None:
        return lambda row: columns.needed(row, "amount", read_whole)
    del columns.others[way]
    return lambda row: columns.needed(row, "amount", read_whole) * columns.needed(row, way, _sign)


def _difference(columns: Columns, row: Row) -> int:
    earned, spent = (columns.read(row, id, whole_or_zero) for id in ("earned", "spent"))
    if earned is None and spent is None:
        raise columns.fault(row, "earned", Refusal("import.blank-cell"))
    return (earned or 0) - abs(spent or 0)


def _column_of_ways(columns: Columns) -> int | None:
    """Where a file with no negative amount says which ones were spent."""
    rows = columns.table.rows
    if any(columns.text(row, "amount").startswith(tuple("-−–(")) for row in rows):
        return None
    for index in columns.others:
        if any(says(cell, "karma", "spent") for cell in {columns.text(row, index) for row in rows}):
            return index
    return None


def _sign(cell: str) -> int:
    if says(cell, "karma", "spent"):
        return -1
    if says(cell, "karma", "earned"):
        return 1
    raise Refusal("import.which-way", text=cell)


def _balances(state: State, movements: Iterable[Movement]) -> list[Listing]:
    sums: dict[str, int] = {}
    for movement in movements:
        sums[movement.who] = sums.get(movement.who, 0) + movement.amount
    rows = [
        (c.name, c.karma, Change(sums[c.id]), c.karma + sums[c.id])
        for c in map(state.character, sums)
    ]
    header = ["", *(Message(f"import.title.{title}") for title in ("before", "change", "after"))]
    return [Listing(rows, header)]
