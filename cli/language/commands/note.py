from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Secret, Session, To
from edad.cli.language.registry import command
from edad.ledger.core.names import exact_word
from edad.ledger.story.commands import FileNote, WriteNote


@command("note", writes=True)
def note(
    call: Call,
    words: Annotated[list[str], Argument(metavar="TEXT")],
    on: Annotated[str | None, Option("--on", metavar="SUBJECT")] = None,
    session: Session = None,
    secret: Secret = False,
    to: To = None,
) -> Output:
    number = None
    ahead = session is not None and bool(exact_word(session, {"next": "memory.next"}))
    if session is not None and not ahead:
        from edad.projections.story.chapters import find_chapter

        number = find_chapter(call.view, "session", session).number
    text = " ".join(words)
    if on is None and not ahead:
        return call.record(WriteNote(text=text, session=number, secret=secret, to=to))
    return call.record(
        FileNote(text=text, on=on, ahead=ahead, session=number, secret=secret, to=to)
    )
