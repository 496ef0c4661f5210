from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from edad.cli.files.reading import Source, read_bytes
from edad.cli.importers.layout import Hints
from edad.cli.importers.plan import Change, Listing, Plan
from edad.cli.language.call import Call
from edad.cli.language.output import Columns, Hanging, Output, faint, signed
from edad.cli.language.params import DryRun
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage
from edad.cli.progress import progress
from edad.ledger.core.numbers import whole
from edad.ledger.messages import Joined, Message
from edad.ledger.reading import Reader

File = Annotated[str, Argument(metavar="FILE")]
Column = Annotated[list[str] | None, Option("--column", metavar="FIELD=HEADER")]
Map = Annotated[list[str] | None, Option("--map", metavar="SPEAKER=NAME")]
Sheet = Annotated[str | None, Option("--sheet", metavar="NAME")]
MonthFirst = Annotated[bool, Option("--month-first")]
_EVENTS_A_BYTE = 1 / 50


@command("import characters", writes=True)
def characters(
    call: Call, file: File, column: Column = None, sheet: Sheet = None, dry_run: DryRun = False
) -> Output:
    from edad.cli.importers.characters import plan_characters

    path, hints = call.file(file), Hints(_pairs(column), sheet=sheet)
    source = Source(read_bytes(path), file)
    plan = partial(plan_characters, call.context.campaign, source, path.name, hints)
    return _carry_out(call, "characters", plan, dry_run)


@command("import karma", writes=True)
def karma(
    call: Call,
    file: File,
    names: Map = None,
    column: Column = None,
    sheet: Sheet = None,
    month_first: MonthFirst = False,
    dry_run: DryRun = False,
) -> Output:
    from edad.cli.importers.karma import plan_karma

    path, hints = call.file(file), Hints(_pairs(column), _pairs(names), sheet, month_first)
    source = Source(read_bytes(path), file)
    plan = partial(plan_karma, call.context.campaign, source, path.name, hints)
    return _carry_out(call, "karma", plan, dry_run)


@command("import rolls", writes=True)
def rolls(
    call: Call,
    file: File,
    names: Map = None,
    column: Column = None,
    sides: Annotated[int | None, Option("--sides", metavar="N")] = None,
    sheet: Sheet = None,
    month_first: MonthFirst = False,
    public: Annotated[bool, Option("--public")] = False,
    dry_run: DryRun = False,
) -> Output:
    from edad.cli.importers.parsed_rolls import MOST_SIDES
    from edad.cli.importers.rolls import plan_rolls, read_file, read_folder, store_of
    from edad.ledger.already_imported import OwnEntries

    size = None if sides is None else whole(sides, "--sides", 1, MOST_SIDES)
    hints = Hints(_pairs(column), _pairs(names), sheet, month_first, size, public)
    path, campaign = store_of(call.file(file)), call.context.campaign
    if path.is_dir():
        parsed, digest = read_folder(path)
    else:
        with _reading(path, file) as source:
            parsed, digest = read_file(source, hints, OwnEntries(Reader(campaign)).holds)
    plan = partial(plan_rolls, campaign, parsed, digest, path.name, hints)
    return _carry_out(call, "rolls", plan, dry_run)


def _pairs(words: list[str] | None) -> list[tuple[str, str]]:
    pairs = [word.partition("=") for word in words or ()]
    for left, equals, right in pairs:
        if not (left.strip() and right.strip()):
            raise Usage("usage.not-a-key", text=left + equals + right)
    return [(left.strip(), right.strip()) for left, _, right in pairs]


@contextmanager
def _reading(path: Path, label: str) -> Iterator[Source]:
    source = Source(read_bytes(path), label)
    size, reached = len(source.content), 0
    with progress(label, size, weight=_EVENTS_A_BYTE) as advance:

        def watch(position: int) -> None:
            # A reader goes back to the start once it knows the format.
            nonlocal reached
            if position > reached:
                advance(reached := min(size, position))

        source.watch = watch
        yield source
    # Free the file's content, as storing its rolls takes much memory.
    source.content = b""


def _carry_out(call: Call, what: str, make_plan: Callable[[], Plan], dry_run: bool) -> Output:
    campaign = call.context.campaign

    # What is new is worked out within the batch, in case another import gets in first.
    def work() -> Output:
        plan = make_plan()
        entry, warnings = None, plan.warnings
        if plan.imported:
            receipt = campaign.send(
                call.completed(plan.command),
                sender=call.context.sender,
                request=call.request,
                attached=None if dry_run else plan.attached,
            )
            entry, warnings = None if dry_run else receipt.entry, [*warnings, *receipt.warnings]
        counts = {"imported": plan.imported, "skipped": plan.skipped, "dry_run": dry_run}
        data = {"entry": entry, "rolls": [], "warnings": warnings, **counts, **plan.data}
        return Output(data, _lines(what, plan, entry), warnings)

    return campaign.rehearse(work) if dry_run else campaign.batch(work)


def _laid_out(line: Message | Listing) -> object:
    if isinstance(line, Message):
        return line
    rows = [[signed(c.amount) if isinstance(c, Change) else c for c in row] for row in line.rows]
    return Columns(rows, line.header)


def _lines(what: str, plan: Plan, entry: str | None) -> list[object]:
    skipped = [Message("import.skipped", count=plan.skipped)] if plan.skipped else []
    if not plan.imported:
        return [Joined([Message("import.nothing-new"), *skipped])]
    count = Message(f"import.count.{what}", count=plan.imported)
    listed = map(_laid_out, plan.lines)
    if entry is None:
        said = Joined([Message("import.would-import", count=count), *skipped])
        return [said, *listed, faint(Message("import.tried"))]
    said = Joined([Message("import.imported", count=count), *skipped])
    return [Hanging(f"[{entry}]", [said]), *listed, faint(Message("import.undo", entry=entry))]
