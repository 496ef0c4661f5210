"""An account as Markdown."""

import re
from collections.abc import Iterator

from edad.ledger.messages import Message, render
from edad.projections.exports.account import Account, Heading, ImportedRoll, Paragraph, Summary
from edad.projections.plain import printable
from edad.projections.story.log import LogEntry
from edad.projections.story.passages import Passage

EMPHASIS = {"setting": "*", "death": "**"}
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$]")
# These only mean something at the start of a line.
_OPENING = re.compile(r"^(\s*(?:[0-9]+(?=[.)]))?)([#+\-=.):])", re.MULTILINE)
_CLOSING = re.compile(r"(?<!\\)#$")


def guard_opening(text: str) -> str:
    return _OPENING.sub(r"\1\\\2", text)


def escaped_lines(value: object, language: str) -> list[str]:
    text = _SPECIAL.sub(r"\\\g<0>", printable(render(value, language)))
    lines = guard_opening(text).splitlines()
    return [line.strip() for line in lines if line.strip()]


def _inline(value: object, language: str) -> str:
    return " ".join(escaped_lines(value, language))


def _told(entry: LogEntry, language: str) -> list[str]:
    lines = [part for line in entry.lines for part in escaped_lines(line, language)]
    return [f"~~{line}~~" if entry.undone else line for line in lines]


def _item(entry: LogEntry, language: str) -> str:
    text = "  \n  ".join(_told(entry, language))
    marks = f" *({_inline(entry.marks(), language)})*" if entry.marks() else ""
    number = _SPECIAL.sub(r"\\\g<0>", printable(entry.entry))
    return f"- **{number}** {text}{marks}"


def _passage(passage: Passage, language: str) -> str:
    mark = EMPHASIS.get(passage.kind, "")
    text = "  \n".join(f"{mark}{line}{mark}" for line in escaped_lines(passage.text, language))
    return f"**{_inline(passage.lead, language)}** {text}" if passage.lead else text


def _summary(summary: Summary, language: str) -> Iterator[str]:
    yield f"## {_inline(Message('export.summary.title'), language)}"
    yield ""
    for topic in summary.topics:
        yield f"- **{_inline(topic.label, language)}**"
        yield from (f"  - {_inline(line, language)}" for line in topic.lines)


def markdown(account: Account, language: str) -> Iterator[str]:
    previous = None
    for block in account.blocks():
        if previous and not all(isinstance(b, LogEntry | ImportedRoll) for b in (previous, block)):
            yield ""
        if isinstance(block, Heading):
            # A heading's last "#" would be read as its closing mark.
            yield f"{'#' * block.level} {_CLOSING.sub(r'&#35;', _inline(block.text, language))}"
        elif isinstance(block, Paragraph):
            text = _inline(block.text, language)
            yield f"> **{text}**" if block.warning else text
        elif isinstance(block, Passage):
            yield _passage(block, language)
        elif isinstance(block, Summary):
            yield from _summary(block, language)
        elif isinstance(block, ImportedRoll):
            yield f"  - {' '.join(_told(block.roll, language))}"
        else:
            yield _item(block, language)
        previous = block
