"""An account as BBCode, in the few tags that forums agree on."""

import re
from collections.abc import Iterator

from edad.ledger.messages import Message, render
from edad.projections.exports.account import Account, ImportedRoll, Paragraph, Summary
from edad.projections.exports.entries import Told
from edad.projections.exports.headings import Heading
from edad.projections.plain import printable
from edad.projections.story.passages import Passage

# BBCode has no escape that every forum knows, so brackets become their full-width forms.
_BRACKETS = str.maketrans("[]", "［］")
# What a forum would draw as a smiley, as in "2d8 (3, 8)". A joiner of no width goes after its eyes.
_EYES = re.compile(r"8(?=-?\)|O\b)|[:;](?=[^\s\d/\[])")
_EMPHASIS = {"setting": "i", "death": "b"}


def _escaped(value: object, language: str) -> str:
    return printable(render(value, language)).translate(_BRACKETS)


def _told(entry: Told, language: str) -> str:
    text = "\n".join(_escaped(line, language) for line in entry.lines)
    # Indenting keeps a note from passing itself off as another entry.
    text = text.replace("\n", "\n\u2003")
    # phpBB cannot strike text out.
    return f"[color=#888888]{text}[/color]" if entry.undone else text


def _entry(entry: Told, language: str) -> str:
    marks = f" [i]({_escaped(entry.marks, language)})[/i]" if entry.marks else ""
    text = _told(entry, language)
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


def _passage(passage: Passage, language: str) -> str:
    text = _escaped(passage.text, language)
    if tag := _EMPHASIS.get(passage.kind):
        text = f"[{tag}]{text}[/{tag}]"
    return f"[b]{_escaped(passage.lead, language)}[/b] {text}" if passage.lead else text


def bbcode(account: Account, language: str) -> Iterator[str]:
    return (_EYES.sub("\\g<0>\N{WORD JOINER}", line) for line in _lines(account, language))


def _lines(account: Account, language: str) -> Iterator[str]:
    for block in account.blocks(language):
        if isinstance(block, Heading):
            yield from _heading(block, language)
        elif isinstance(block, Paragraph):
            text = _escaped(block.text, language)
            yield f"[quote][b]{text}[/b][/quote]" if block.warning else text
        elif isinstance(block, Passage):
            yield from ("", _passage(block, language))
        elif isinstance(block, Summary):
            yield from _summary(block, language)
        elif isinstance(block, ImportedRoll):
            yield f"\u2003{_told(block.roll, language)}"
        else:
            yield _entry(block, language)
