from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Expression, Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import Heal


@command("heal", writes=True, dice=True)
def heal(call: Call, name: Name, expression: Expression) -> Output:
    return call.record(Heal(who=name, expression=" ".join(expression)))
