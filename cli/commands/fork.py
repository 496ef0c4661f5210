from typing import Annotated

from typer import Argument, Option

from edad.cli.call import Call
from edad.cli.files.targets import copied, target_of
from edad.cli.output import Output
from edad.cli.registry import command
from edad.cli.terminal import progress
from edad.ledger.messages import Message
from edad.projections.trust.copies import fork
from edad.projections.trust.subject import even_if_damaged


@command("fork", shell_only=True)
def branch(
    call: Call,
    target: Annotated[str, Argument(metavar="TARGET")],
    last: Annotated[str | None, Option("--at", metavar="ENTRY")] = None,
) -> Output:
    desk, place = call.desk, target_of(call, target)
    with (
        even_if_damaged(lambda: desk.campaign, lambda: desk.place) as subject,
        progress(Message("audit.copying").render(call.language), subject.events) as advance,
    ):
        return copied(fork(subject, place, last, advance), "audit.forked")
