from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.characters.transfers import Loot


@command("loot", writes=True)
def loot(
    call: Call,
    names: Annotated[list[str], Argument(metavar="WHO…")],
    to: Annotated[str | None, Option("--to", metavar="NAME")] = None,
) -> Output:
    return call.record(Loot(who=",".join(names), receiver=to))
