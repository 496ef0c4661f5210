from typing import Annotated, cast

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Buy
from edad.ledger.core.figures import Purchase
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.core.numbers import is_whole, whole


@command("buy", writes=True, players=True)
def buy(
    call: Call,
    name: Name,
    kind: Annotated[str, Argument(metavar="skill|feat|attribute|power")],
    words: Annotated[list[str], Argument(metavar="ID [POINTS]")],
) -> Output:
    kind = pick_word("purchase", kind, labelled("word", ("skill", "feat", "attribute", "power")))
    if kind == "power":
        from edad.ledger.providence.commands import BuyPower

        return call.record(BuyPower(who=name, power=" ".join(words)))
    points = whole(words.pop(), "POINTS") if words[1:] and is_whole(words[-1]) else 1
    return call.record(
        Buy(who=name, kind=cast(Purchase, kind), what=" ".join(words), points=points)
    )
