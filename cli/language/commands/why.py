from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Columns, Output, heading, signed
from edad.cli.language.params import Name
from edad.cli.language.registry import command
from edad.ledger.messages import Message
from edad.projections.characters.why import explain


@command("why", reads=True, players=True)
def why(call: Call, name: Name, field: Annotated[list[str], Argument(metavar="FIELD")]) -> Output:
    found = explain(call.view, call.view.sheet_of(name), " ".join(field))
    figure = found.figure
    title = Message("sheet.why", name=found.character.name, field=figure.name, value=figure.value)
    rows = [(signed(reason.amount), reason.name, reason.origin) for reason in found.reasons]
    body = Columns(rows) if rows else Message("sheet.nothing-adds")
    return Output(found.to_json, [heading(title), body])
