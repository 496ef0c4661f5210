from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.systems.event.commands import SetPhase


@command("phase", writes=True)
def phase(call: Call, name: Annotated[str, Argument(metavar="free|exposition")]) -> Output:
    chosen = pick_word("value", name, labelled("event.phase", ("free", "exposition")))
    return call.record(SetPhase(phase="free" if chosen == "free" else "exposition"))
