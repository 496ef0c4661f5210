from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, Overwrite
from edad.cli.language.registry import command
from edad.cli.language.screens.sheet import sheet_screen
from edad.ledger.messages import Message
from edad.projections.characters.sheet import sheet_of


@command("sheet", reads=True)
def sheet(
    call: Call,
    name: Name,
    html: Annotated[str | None, Option("--html", metavar="FILE")] = None,
    overwrite: Overwrite = False,
) -> Output:
    view = call.view
    found = sheet_of(view.state, view.system, view.sheet_of(name))
    if html is None:
        return Output(found.to_json, sheet_screen(found))
    from edad.cli.files.writing import write_lines
    from edad.projections.pages.sheet import secrecy_of, sheet_page

    write_lines(call.file(html), sheet_page(view, found, call.language), overwrite=overwrite)
    warnings = [secret] if (secret := secrecy_of(view, found)) else []
    return Output({**found.to_json(), "file": html}, [Message("file.written", file=html)], warnings)
