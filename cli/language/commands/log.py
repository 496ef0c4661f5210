from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Session
from edad.cli.language.registry import command
from edad.cli.language.screens.log import log_screen
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.core.numbers import whole
from edad.projections.story.chapters import find_chapter
from edad.projections.story.search import filtered_log
from edad.projections.tables.kinds import KINDS


@command("log", reads=True)
def log(
    call: Call,
    session: Session = None,
    character: Annotated[str | None, Option("--character", metavar="NAME")] = None,
    kind: Annotated[str | None, Option("--kind", metavar="KIND")] = None,
    grep: Annotated[str | None, Option("--grep", metavar="TEXT")] = None,
    last: Annotated[int | None, Option("--last", metavar="N")] = None,
) -> Output:
    view = call.view
    entries = filtered_log(
        view,
        call.language,
        session=None if session is None else find_chapter(view, "session", session),
        character=None if character is None else view.character(character).id,
        kind=None if kind is None else pick_word("kind", kind, labelled("screen.kind", KINDS)),
        grep=grep,
        last=None if last is None else whole(last, "--last", 0),
    )
    return Output(lambda: {"entries": [entry.to_json() for entry in entries]}, log_screen(entries))
