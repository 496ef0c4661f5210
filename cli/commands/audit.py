from typing import Annotated

from typer import Option

from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.registry import command
from edad.cli.screens.audit import audit_screen
from edad.cli.terminal import progress
from edad.ledger.audience import GM
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.projections.audit import audit
from edad.projections.trust.subject import even_if_damaged


@command("audit")
def check(
    call: Call,
    quick: Annotated[bool, Option("--quick")] = False,
    seal: Annotated[list[str] | None, Option("--seal", metavar="SEAL")] = None,
    all: Annotated[bool, Option("--all")] = False,
) -> Output:
    desk, seals = call.desk, [Seal.read(text) for text in seal or ()]
    if desk.sender != GM:
        raise Refusal("audit.gm-only")
    label = Message("audit.checking").render(call.language)
    with (
        even_if_damaged(lambda: desk.campaign, lambda: desk.place) as subject,
        progress(label, subject.events) as advance,
    ):
        found = audit(subject, quick=quick, seals=seals, progress=advance)

    def data() -> dict[str, object]:
        return {
            "ok": not found.problems,
            "entries": found.entries,
            "problems": found.problems,
            **found.lists(),
            "seals": [str(seal) for seal in found.seals],
        }

    return Output(data, audit_screen(found, seals, in_full=all), status=1 if found.problems else 0)
