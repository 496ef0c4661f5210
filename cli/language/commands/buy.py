from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name
from edad.cli.language.purchases import KINDS, purchase_of
from edad.cli.language.registry import command
from edad.ledger.core.names import pick_word


@command("buy", writes=True, players=True)
def buy(
    call: Call,
    name: Name,
    kind: Annotated[str, Argument(metavar="skill|feat|attribute|power")],
    words: Annotated[list[str], Argument(metavar="ID [POINTS], …")],
) -> Output:
    kind = pick_word("purchase", kind, KINDS)
    if kind == "power":
        from edad.ledger.providence.commands import BuyPower

        return call.record(BuyPower(who=name, power=" ".join(words)))
    return call.record(purchase_of(name, kind, words))
