from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import Expression, Name
from edad.cli.registry import command
from edad.ledger.characters.sheet_commands import Damage


@command("damage", writes=True, dice=True)
def damage(call: Call, name: Name, expression: Expression) -> Output:
    return call.record(Damage(who=name, expression=" ".join(expression)))
