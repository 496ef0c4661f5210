"""An account as Markdown."""

import re
from collections.abc import Iterator

from edad.ledger.messages import render
from edad.projections.exports.account import Account, Heading, Paragraph
from edad.projections.log import LogEntry
from edad.projections.plain import printable

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$]")
# These only mean something at the start of a line.
_OPENING = re.compile(r"^(\s*[0-9]*)([#+\-=.):])", re.MULTILINE)


def _escaped(value: object, language: str) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", printable(render(value, language)))
    lines = _OPENING.sub(r"\1\\\2", text).split("\n")
    return "  \n  ".join(line.strip() for line in lines if line.strip())


def _item(entry: LogEntry, language: str) -> str:
    lines = [_escaped(line, language) for line in entry.lines]
    text = "  \n  ".join(f"~~{line}~~" if entry.undone else line for line in lines)
    marks = f" *({_escaped(entry.marks(), language)})*" if entry.marks() else ""
    number = _SPECIAL.sub(r"\\\g<0>", entry.entry)
    return f"- **{number}** {text}{marks}"


def markdown(account: Account, language: str) -> Iterator[str]:
    previous = None
    for block in account.blocks():
        if previous and not (isinstance(block, LogEntry) and isinstance(previous, LogEntry)):
            yield ""
        if isinstance(block, Heading):
            yield f"{'#' * block.level} {_escaped(block.text, language)}"
        elif isinstance(block, Paragraph):
            text = _escaped(block.text, language)
            yield f"> **{text}**" if block.warning else text
        else:
            yield _item(block, language)
        previous = block
