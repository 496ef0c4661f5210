from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import Expression, Name
from edad.cli.registry import command
from edad.ledger.characters.sheet_commands import Heal


@command("heal", writes=True, dice=True)
def heal(call: Call, name: Name, expression: Expression) -> Output:
    return call.record(Heal(who=name, expression=" ".join(expression)))
