from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Expression, Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Damage


@command("damage", writes=True, dice=True)
def damage(call: Call, name: Name, expression: Expression) -> Output:
    return call.record(Damage(who=name, expression=" ".join(expression)))
