from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.copies import copied, target_of
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.progress import progress
from edad.ledger.messages import Message
from edad.projections.trust.audit_target import even_if_damaged
from edad.projections.trust.copies import fork


@command("fork", shell_only=True)
def branch(
    call: Call,
    target: Annotated[str, Argument(metavar="TARGET")],
    last: Annotated[str | None, Option("--at", metavar="ENTRY")] = None,
) -> Output:
    context, place = call.context, target_of(call, target)
    with (
        even_if_damaged(lambda: context.campaign, lambda: context.place) as audited,
        progress(Message("audit.copying").render(call.language), audited.events) as advance,
    ):
        return copied(fork(audited, place, last, advance), "audit.forked")
