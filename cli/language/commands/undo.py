from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.entries.commands import Undo


@command("undo", writes=True)
def undo(call: Call, entry: Annotated[str | None, Argument(metavar="ENTRY")] = None) -> Output:
    return call.record(Undo(entry=entry))
