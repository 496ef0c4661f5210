from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Things, counted
from edad.cli.language.registry import command
from edad.ledger.characters.transfers import Split


@command("split", writes=True)
def split(
    call: Call, words: Things, giver: Annotated[str | None, Option("--from", metavar="NAME")] = None
) -> Output:
    thing, amount = counted(words)
    return call.record(Split(thing=thing, amount=amount, giver=giver))
