from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from edad.cli.files.lines import read_lines
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.screens.audit import verify_screen
from edad.ledger.entries.seals import Seal
from edad.projections.trust.exported import Exported
from edad.projections.trust.verify import verify


@command("verify", shell_only=True)
def check(
    call: Call,
    file: Annotated[str, Argument(metavar="FILE")],
    seal: Annotated[list[str] | None, Option("--seal", metavar="SEAL")] = None,
) -> Output:
    seals = [Seal.read(text) for text in seal or ()]
    with closing(read_lines(call.file(file))) as lines:
        found = verify(Exported(lines, file), seals)
    data: dict[str, object] = {
        "ok": not found.problems,
        "entries": found.entries,
        "problems": [problem.to_json() for problem in found.problems],
        "verified": len(found.verified),
        "unsealed": found.unsealed,
        "private": found.private,
        "seals": [str(seal) for seal in found.seals.values()],
    }
    return Output(data, verify_screen(found), status=1 if found.problems else 0)
