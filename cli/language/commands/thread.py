from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Secret, text
from edad.cli.language.registry import command
from edad.cli.language.screens.reminders import threads_screen
from edad.ledger.messages import Message
from edad.ledger.story.threads import CloseThread, OpenThread


@command("thread open", writes=True)
def open_thread(
    call: Call, words: Annotated[list[str], Argument(metavar="TEXT")], secret: Secret = False
) -> Output:
    return call.record(OpenThread(text=" ".join(words), secret=secret))


@command("thread close", writes=True)
def close_thread(
    call: Call,
    number: Annotated[str, Argument(metavar="N")],
    words: Annotated[list[str] | None, Argument(metavar="TEXT")] = None,
) -> Output:
    return call.record(CloseThread(thread=number, text=text(words)))


@command("thread list", reads=True, players=True)
def list_threads(call: Call) -> Output:
    listed = threads_screen(call.view.state.threads.values())
    return Output(listed.data, listed.lines or [Message("memory.no-threads")])
