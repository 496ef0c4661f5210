from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import (
    Secret,
    Session,
    To,
)
from edad.cli.language.registry import command
from edad.ledger.story.commands import WriteNote


@command("note", writes=True)
def note(
    call: Call,
    words: Annotated[list[str], Argument(metavar="TEXT")],
    session: Session = None,
    secret: Secret = False,
    to: To = None,
) -> Output:
    number = None
    if session is not None:
        from edad.projections.story.chapters import find_chapter

        number = find_chapter(call.view, "session", session).number
    return call.record(WriteNote(text=" ".join(words), session=number, secret=secret, to=to))
