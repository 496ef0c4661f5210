"""An account as Discord messages: its own Markdown, cut between paragraphs."""

import re
from collections.abc import Iterable, Iterator

from edad.ledger.messages import Message
from edad.projections.exports.account import (
    Account,
    Block,
    ImportedRoll,
    Paragraph,
    Summary,
)
from edad.projections.exports.entries import Told
from edad.projections.exports.headings import Heading
from edad.projections.exports.markdown import EMPHASIS, escaped_lines, guard_opening
from edad.projections.story.passages import Passage

LONGEST_MESSAGE = 2000
_DEEPEST_HEADING = 3
# Left for the marks around a piece of a long line, and for a backslash before it.
_MARKS = 12
_EMOJI = re.compile(r"(?<!\\):(?=[\w+\\-]+:)")
_ENDS = (re.compile(r".*[.!?…] "), re.compile(r".* "), re.compile(r"(?:\\.|[^\\])*"))


def length(text: str) -> int:
    """In UTF-16 units, which is the stricter way to count an emoji."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _escaped(value: object, language: str) -> list[str]:
    # A space of no width keeps @everyone from ringing when the text is pasted by hand.
    lines = escaped_lines(value, language)
    return [_EMOJI.sub(r"\\:", line).replace("@", "@\u200b") for line in lines]


def _cut(line: str, room: int) -> Iterator[str]:
    """After a sentence if it can, else after a word, and never after a backslash."""
    while length(line) > room:
        head = line[:room]
        while (over := length(head) - room) > 0:
            head = head[: -(over + 1) // 2]
        found = (pattern.match(head) for pattern in _ENDS)
        piece = next(end[0] for end in found if end and len(end[0]) > len(head) // 2)
        yield piece.rstrip()
        line = guard_opening(line[len(piece) :].lstrip())
    yield line


def _styled(lines: list[str], mark: str = "", lead: str = "") -> list[str]:
    """Each line fits a message, and closes the marks that it opens."""
    room = LONGEST_MESSAGE - _MARKS - length(lead)
    first, *rest = [f"{mark}{piece}{mark}" for line in lines for piece in _cut(line, room)] or [""]
    return [f"{lead}{first}", *rest]


def _told(entry: Told, language: str, lead: str) -> list[str]:
    lines = [part for line in entry.lines for part in _escaped(line, language)]
    first, *rest = _styled(lines, "~~" if entry.undone else "", lead)
    # Indenting keeps a note from passing itself off as another entry.
    return [first, *(f"\u2003{line}" for line in rest)]


def _paragraph(block: Block, language: str) -> list[str]:
    def inline(value: object) -> str:
        return " ".join(_escaped(value, language))

    if isinstance(block, Heading):
        text = inline(block.text)
        return [f"{'#' * block.level} {text}" if block.level <= _DEEPEST_HEADING else f"**{text}**"]
    if isinstance(block, Paragraph):
        return _styled([inline(block.text)], "**" if block.warning else "")
    if isinstance(block, Passage):
        lead = f"**{inline(block.lead)}** " if block.lead else ""
        mark = EMPHASIS.get(block.kind, "")
        return _styled(_escaped(block.text, language), mark, lead)
    if isinstance(block, Summary):
        lines = [f"## {inline(Message('export.summary.title'))}"]
        for topic in block.topics:
            lines.append(f"**{inline(topic.label)}**")
            lines += (piece for line in topic.lines for piece in _styled([inline(line)], lead="- "))
        return lines
    if isinstance(block, ImportedRoll):
        return _told(block.roll, language, "\u2003")
    lines = _told(block, language, f"**{inline(block.entry)}** ")
    marks = _styled([f"({inline(block.marks)})"], "*", "\u2003") if block.marks else []
    return [*lines, *marks]


def _paragraphs(blocks: Iterable[Block], language: str) -> Iterator[tuple[str, list[str]]]:
    """Each with what parts it from the one before. A heading stays with what follows it."""
    headings: list[str] = []
    in_list = False
    for block in blocks:
        lines = _paragraph(block, language)
        if isinstance(block, Heading):
            headings, in_list = [*headings, *lines], False
            continue
        listed = isinstance(block, Told | ImportedRoll)
        yield "\n" if listed and in_list else "\n\n", [*headings, *lines]
        headings, in_list = [], listed
    if headings:
        yield "\n\n", headings


def messages(account: Account, language: str) -> Iterator[str]:
    message = ""
    for gap, lines in _paragraphs(account.blocks(language), language):
        whole = "\n".join(lines)
        for piece in [whole] if length(whole) <= LONGEST_MESSAGE else lines:
            if message and length(message + gap + piece) > LONGEST_MESSAGE:
                yield message
                message = ""
            message, gap = message + gap + piece if message else piece, "\n"
    yield message


def discord(account: Account, language: str) -> Iterator[str]:
    """To paste by hand: a line of dashes shows where each message ends."""
    for number, message in enumerate(messages(account, language), 1):
        if number > 1:
            yield from ("", Message("export.next-message", number=number).render(language), "")
        yield from message.split("\n")
