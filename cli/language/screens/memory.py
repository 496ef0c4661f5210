"""The sessions played, and what is recalled of a subject."""

from itertools import groupby

from edad.cli.language.output import Columns, Hanging, Output, faint, heading
from edad.cli.language.screens import columns
from edad.ledger.core.audience import TABLE
from edad.ledger.messages import Message
from edad.projections.narration.narrator import aside, audience_mark
from edad.projections.play.recall import Recall
from edad.projections.story.sessions import Played


def recall_screen(found: Recall) -> Output:
    lines: list[object] = [heading(found.subject)]
    if found.earlier:
        lines.append(faint(Message("memory.earlier", count=found.earlier)))
    for session, memories in groupby(found.memories, lambda memory: memory.session):
        dated = session and Message("told.dated", title=session.title, date=session.date)
        lines += ["", heading(dated or Message("memory.before-play"))]
        for memory in memories:
            *first, last = memory.lines
            mark = memory.audience != TABLE and audience_mark(memory.audience)
            lines.append(Hanging(f"[{memory.entry}]", [*first, aside(last, mark)]))
    if not found.memories:
        key = "memory.nothing-near" if found.near else "memory.nothing"
        lines = [Message(key, subject=found.subject, near=found.near)]
    data = {"subject": found.subject, "entries": found.memories, "earlier": found.earlier}
    return Output(dict(data), lines)


def sessions_screen(played: list[Played]) -> Output:
    rows = [
        (
            one.session.number,
            one.session.date,
            aside(one.session.name, not one.session.over and Message("screen.under-way")),
            one.adventure and one.adventure.name,
            one.fights,
        )
        for one in played
    ]
    table = Columns(
        rows, columns("", "date", "title", "adventure", "fights", of="memory"), indent=0
    )
    return Output({"sessions": played}, [table if rows else Message("story.no-session-yet")])
