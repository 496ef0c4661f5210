from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.characters.rest import Rest


@command("rest", writes=True)
def rest(call: Call, who: Annotated[list[str] | None, Argument(metavar="WHO")] = None) -> Output:
    return call.record(Rest(who=" ".join(who)) if who else Rest())
