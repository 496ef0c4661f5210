from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Entry
from edad.cli.language.registry import command
from edad.ledger.entries.commands import Correct


@command("correct", writes=True, dice=True)
def correct(
    call: Call,
    entry: Entry,
    wording: Annotated[str | None, Option("--text", metavar="TEXT")] = None,
) -> Output:
    return call.record(Correct(entry=entry, text=wording))
