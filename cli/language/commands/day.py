from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.story.commands import BeginDay, DateDay


@command("day", writes=True)
def day(call: Call, date: Annotated[list[str] | None, Argument(metavar="DATE")] = None) -> Output:
    return call.record(DateDay(text=" ".join(date)) if date else BeginDay())
