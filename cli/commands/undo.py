from typing import Annotated

from typer import Argument

from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.registry import command
from edad.ledger.entries.commands import Undo


@command("undo", writes=True)
def undo(call: Call, entry: Annotated[str | None, Argument(metavar="ENTRY")] = None) -> Output:
    return call.record(Undo(entry=entry))
