from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import (
    Expression,
    Secret,
    To,
)
from edad.cli.language.registry import command
from edad.ledger.dice.commands import RollDice


@command("roll", writes=True, dice=True, players=True)
def roll(
    call: Call,
    expression: Expression,
    by: Annotated[str | None, Option("--by", metavar="NAME")] = None,
    purpose: Annotated[str | None, Option("--for", metavar="TEXT")] = None,
    secret: Secret = False,
    to: To = None,
) -> Output:
    return call.record(
        RollDice(expression=" ".join(expression), by=by, text=purpose, secret=secret, to=to)
    )
