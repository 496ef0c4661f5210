"""An account as BBCode, in the few tags that forums agree on."""

from collections.abc import Iterator

from edad.ledger.messages import Message, render
from edad.projections.exports.account import Account, Heading, ImportedRoll, Paragraph, Summary
from edad.projections.plain import printable
from edad.projections.story.log import LogEntry

# BBCode has no escape that every forum knows, so brackets become their full-width forms.
_BRACKETS = str.maketrans("[]", "［］")


def _escaped(value: object, language: str) -> str:
    return printable(render(value, language)).translate(_BRACKETS)


def _told(entry: LogEntry, language: str, *, struck: bool) -> str:
    text = "\n".join(_escaped(line, language) for line in entry.lines)
    # Indenting keeps a note from passing itself off as another entry.
    text = text.replace("\n", "\n\u2003")
    return f"[s]{text}[/s]" if struck else text


def _entry(entry: LogEntry, language: str) -> str:
    marks = f" [i]({_escaped(entry.marks(), language)})[/i]" if entry.marks() else ""
    text = _told(entry, language, struck=entry.undone)
    return f"[b]{_escaped(entry.entry, language)}[/b] {text}{marks}"


def _heading(heading: Heading, language: str) -> Iterator[str]:
    text = _escaped(heading.text, language)
    if heading.level > 1:
        yield ""
    yield f"[b][u]{text}[/u][/b]" if heading.level <= 2 else f"[b][i]{text}[/i][/b]"


def _summary(summary: Summary, language: str) -> Iterator[str]:
    yield from _heading(Heading(2, Message("export.summary.title")), language)
    for topic in summary.topics:
        yield f"[b]{_escaped(topic.label, language)}[/b]"
        items = "".join(f"[*]{_escaped(line, language)}" for line in topic.lines)
        yield f"[list]{items}[/list]"


def bbcode(account: Account, language: str) -> Iterator[str]:
    for block in account.blocks():
        if isinstance(block, Heading):
            yield from _heading(block, language)
        elif isinstance(block, Paragraph):
            text = _escaped(block.text, language)
            yield f"[quote][b]{text}[/b][/quote]" if block.warning else text
        elif isinstance(block, Summary):
            yield from _summary(block, language)
        elif isinstance(block, ImportedRoll):
            yield f"\u2003{_told(block.roll, language, struck=block.undone)}"
        else:
            yield _entry(block, language)
