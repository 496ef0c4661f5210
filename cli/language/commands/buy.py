from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name
from edad.cli.language.purchases import KINDS, purchase_of
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage, blanks
from edad.ledger.core.names import candidates, pick_word, spelled


@command("buy", writes=True, players=True)
def buy(
    call: Call,
    name: Name,
    kind: Annotated[str, Argument(metavar="skill|feat|attribute|power")],
    words: Annotated[list[str] | None, Argument(metavar="ID [POINTS], …")] = None,
) -> Output:
    state = call.context.campaign.state(call.context.sender)
    if not candidates(kind, spelled(KINDS)):
        return call.record(purchase_of(state, name, None, [kind, *(words or ())]))
    if not words:
        raise Usage("usage.missing", name=blanks("ID"))
    kind = pick_word("purchase", kind, KINDS)
    if kind == "power":
        from edad.ledger.providence.commands import BuyPower

        return call.record(BuyPower(who=name, power=" ".join(words)))
    return call.record(purchase_of(state, name, kind, words))
