from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Things, counted
from edad.cli.language.registry import command
from edad.ledger.characters.transfers import Transfer


@command("transfer", writes=True)
def transfer(
    call: Call,
    giver: Annotated[str, Argument(metavar="FROM")],
    receiver: Annotated[str, Argument(metavar="TO")],
    words: Things,
) -> Output:
    thing, amount = counted(words)
    amount = 1 if amount is None else amount
    return call.record(Transfer(giver=giver, receiver=receiver, thing=thing, amount=amount))
