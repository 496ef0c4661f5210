from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Item, Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Unequip


@command("unequip", writes=True)
def unequip(
    call: Call, name: Name, item: Item, stow: Annotated[bool, Option("--stow")] = False
) -> Output:
    return call.record(Unequip(who=name, item=item, stow=stow))
