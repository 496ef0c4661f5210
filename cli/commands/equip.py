from typing import Annotated

from typer import Argument

from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import (
    Item,
    Name,
    split_keys,
)
from edad.cli.registry import command
from edad.ledger.characters.sheet_commands import Equip


@command("equip", writes=True)
def equip(
    call: Call,
    name: Name,
    item: Item,
    words: Annotated[list[str] | None, Argument(metavar="KEYWORD|KEY=VALUE…")] = None,
) -> Output:
    keywords, keys = split_keys(words)
    return call.record(Equip(who=name, item=item, keywords=tuple(keywords), keys=keys))
