from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Expression, Name
from edad.cli.language.registry import command
from edad.ledger.characters.sheet_commands import GiveTempHitPoints, Heal


@command("heal", writes=True, dice=True)
def heal(
    call: Call, name: Name, expression: Expression, temp: Annotated[bool, Option("--temp")] = False
) -> Output:
    kind = GiveTempHitPoints if temp else Heal
    return call.record(kind(who=name, expression=" ".join(expression)))
