from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import (
    Cult,
    Expression,
    Name,
    Number,
    Reason,
    RollEntry,
    RollPurpose,
    Secret,
    text,
)
from edad.cli.language.registry import command
from edad.ledger.providence.commands import AdjustProvidence, Intervene, MakeOffering, RerollByGod


@command("providence offer", writes=True, dice=True)
def offer(call: Call, name: Name, cult: Cult, expression: Expression) -> Output:
    return call.record(MakeOffering(who=name, cult=cult, expression=" ".join(expression)))


@command("providence adjust", writes=True)
def adjust(
    call: Call, name: Name, cult: Cult, amount: Number, why: Reason = None, secret: Secret = False
) -> Output:
    return call.record(
        AdjustProvidence(who=name, cult=cult, amount=amount, reason=text(why), secret=secret)
    )


@command("providence intervene", writes=True)
def intervene(call: Call, name: Name, cult: Cult, amount: Number, why: Reason = None) -> Output:
    return call.record(Intervene(who=name, cult=cult, amount=amount, reason=text(why)))


@command("providence reroll", writes=True, dice=True)
def reroll(
    call: Call,
    name: Name,
    cult: Cult,
    roller: Annotated[str | None, Option("--roller", metavar="NAME")] = None,
    entry: RollEntry = None,
    purpose: RollPurpose = None,
) -> Output:
    return call.record(RerollByGod(who=name, cult=cult, by=roller, entry=entry, purpose=purpose))


@command("providence statement", reads=True, players=True)
def show_statement(call: Call, name: Name) -> Output:
    from edad.cli.language.screens.statements import providence_statement
    from edad.projections.karma.statements import statement

    view = call.view
    return providence_statement(view.system, statement(view, view.sheet_of(name), "providence"))
