from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Cult, Name
from edad.cli.language.registry import command
from edad.ledger.providence.commands import AddCult, JoinCult, LeaveCult, PricePower


@command("cult add", writes=True)
def add(
    call: Call,
    name: Annotated[list[str], Argument(metavar="CULT")],
    exclusive: Annotated[bool, Option("--exclusive")] = False,
) -> Output:
    return call.record(AddCult(name=" ".join(name), exclusive=exclusive))


@command("cult power", writes=True)
def power(
    call: Call,
    cult: Cult,
    name: Annotated[str, Argument(metavar="POWER")],
    cost: Annotated[int, Argument(metavar="COST")],
) -> Output:
    return call.record(PricePower(cult=cult, power=name, cost=cost))


@command("cult join", writes=True)
def join(call: Call, name: Name, cult: Cult) -> Output:
    return call.record(JoinCult(who=name, cult=cult))


@command("cult leave", writes=True)
def leave(call: Call, name: Name, cult: Cult) -> Output:
    return call.record(LeaveCult(who=name, cult=cult))


@command("cult list", reads=True)
def list_cults(call: Call) -> Output:
    from edad.cli.language.screens.rules import cults_screen
    from edad.projections.rules.cults import cults

    return cults_screen(cults(call.view))
