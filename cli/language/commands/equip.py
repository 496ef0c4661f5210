from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Item, Name, split_keys
from edad.cli.language.registry import command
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
