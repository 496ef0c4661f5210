from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output, faint
from edad.cli.language.registry import command
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages import Message
from edad.ledger.story.commands import Init


@command("init", writes=True)
def init(
    call: Call,
    name: Annotated[list[str], Argument(metavar="NAME")],
    system: Annotated[str, Option("--system", metavar="ID")] = SYSTEMS[0],
) -> Output:
    title = " ".join(name)
    campaign = call.context.create(title)
    output = call.record(Init(name=title, system=system))
    file = campaign.database.label
    return output.extended({"file": file}, [faint(Message("screen.kept-in", file=file))])
