"""An account as Markdown."""

import re
from collections.abc import Iterator

from edad.ledger.messages import Message, render
from edad.projections.exports.account import Account, ImportedRoll, Paragraph, Summary
from edad.projections.exports.entries import Told
from edad.projections.exports.headings import Heading
from edad.projections.plain import printable
from edad.projections.story.passages import Passage

EMPHASIS = {"setting": "*", "death": "**"}
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&$]")
# These only mean something at the start of a line.
_OPENING = re.compile(r"^(\s*(?:[0-9]+(?=[.)]))?)([#+\-=.):])", re.MULTILINE)
_CLOSING = re.compile(r"(?<!\\)#$")


def guard_opening(text: str) -> str:
    return _OPENING.sub(lambda found: f"{found[1]}\\{found[2]}", text)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"\\{found[0]}", printable(text))


def escaped_lines(value: object, language: str) -> list[str]:
    lines = guard_opening(_escaped(render(value, language))).splitlines()
    return list(filter(None, map(str.strip, lines)))


def _inline(value: object, language: str) -> str:
    return " ".join(escaped_lines(value, language))


def _told(entry: Told, language: str) -> list[str]:
    lines = [part for line in entry.lines for part in escaped_lines(line, language)]
    return [f"~~{line}~~" if entry.undone else line for line in lines]


def _item(entry: Told, language: str) -> str:
    text = "  \n  ".join(_told(entry, language))
    marks = f" *({_inline(entry.marks, language)})*" if entry.marks else ""
    return f"- **{_escaped(entry.entry)}** {text}{marks}"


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
    was_listed = None
    for block in account.blocks(language):
        is_listed = isinstance(block, Told | ImportedRoll)
        if was_listed is not None and not (was_listed and is_listed):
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
        was_listed = is_listed
