from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Item, Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Repair


@command("repair", writes=True)
def repair(call: Call, name: Name, item: Item) -> Output:
    return call.record(Repair(who=name, item=item))
