from collections.abc import Iterable, Iterator

from edad.cli.language.output import Hanging
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import aside
from edad.projections.story.log import LogEntry


def entry_lines(entry: LogEntry, number: str | None = None) -> Hanging:
    *first, last = entry.lines or [Joined([Message("told.recorded")])]
    lines = [*first, aside(last, *entry.marks())]
    return Hanging(f"[{number or entry.entry}]", lines, "struck" if entry.undone else "plain")


def log_screen(entries: Iterable[LogEntry]) -> Iterator[object]:
    empty = True
    for entry in entries:
        empty = False
        yield (told := entry_lines(entry))
        for roll in entry.imported_rolls():
            yield told._replace(label=" " * len(told.label), lines=entry_lines(roll).lines)
    if empty:
        yield Message("screen.no-entries")
