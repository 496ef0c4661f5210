from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.screens.audit import audit_screen
from edad.cli.progress import progress
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message
from edad.projections.trust.audit import audit
from edad.projections.trust.audit_target import even_if_damaged


@command("audit")
def check(
    call: Call,
    quick: Annotated[bool, Option("--quick")] = False,
    seal: Annotated[list[str] | None, Option("--seal", metavar="SEAL")] = None,
    all: Annotated[bool, Option("--all")] = False,
) -> Output:
    context, seals = call.context, [Seal.read(text) for text in seal or ()]
    label = Message("audit.checking").render(call.language)
    with (
        even_if_damaged(lambda: context.campaign, lambda: context.place) as audited,
        progress(label, audited.events) as advance,
    ):
        found = audit(audited, quick=quick, seals=seals, progress=advance)

    def data() -> dict[str, object]:
        return {
            "ok": not found.problems,
            "entries": found.entries,
            "problems": found.problems,
            **found.lists(),
            "seals": [str(seal) for seal in found.seals],
        }

    return Output(data, audit_screen(found, seals, in_full=all), status=1 if found.problems else 0)
