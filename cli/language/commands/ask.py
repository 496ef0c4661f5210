from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, Secret
from edad.cli.language.registry import command
from edad.ledger.dice.commands import AskTest


@command("ask", writes=True)
def ask(
    call: Call,
    name: Name,
    skill: Annotated[str, Argument(metavar="SKILL")],
    dc: Annotated[int | None, Option("--dc", metavar="N")] = None,
    secret: Secret = False,
) -> Output:
    return call.record(AskTest(who=name, skill=skill, dc=dc, secret=secret))
