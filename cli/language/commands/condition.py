from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import (
    Name,
    split_keys,
)
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import AddCondition, RemoveCondition
from edad.ledger.core.names import labelled, pick_word


@command("condition", writes=True)
def condition(
    call: Call,
    name: Name,
    change: Annotated[str, Argument(metavar="add|remove")],
    words: Annotated[list[str], Argument(metavar="ID [rounds=N]")],
) -> Output:
    if pick_word("value", change, labelled("word", ("add", "remove"))) == "remove":
        return call.record(RemoveCondition(who=name, condition=" ".join(words)))
    plain, keys = split_keys(words)
    return call.record(AddCondition(who=name, condition=" ".join(plain), keys=keys))
