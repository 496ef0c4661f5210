from typing import Annotated

from typer import Option

from edad.cli.call import Call
from edad.cli.output import Hanging, Output
from edad.cli.registry import command
from edad.ledger.messages import Message
from edad.projections.audit import audit


@command("audit")
def check(call: Call, quick: Annotated[bool, Option("--quick")] = False) -> Output:
    found = audit(call.desk.campaign, quick=quick)
    problems = [{"entry": problem.entry, "message": problem.message} for problem in found.problems]
    lines: list[object] = [Hanging(f"[{p.entry or '?'}]", [p.message]) for p in found.problems]
    verdict = "audit.unsound" if problems else "audit.chains-sound" if quick else "audit.sound"
    data: dict[str, object] = {"ok": not problems, "entries": found.entries, "problems": problems}
    return Output(
        data, [*lines, Message(verdict, count=found.entries)], status=1 if problems else 0
    )
