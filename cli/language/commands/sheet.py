from typing import Annotated

from typer import Option

from edad.cli.language.call import Call
from edad.cli.language.output import Hanging, Output
from edad.cli.language.params import Name, Overwrite
from edad.cli.language.registry import command
from edad.cli.language.screens import section
from edad.cli.language.screens.sheet import sheet_screen
from edad.ledger.messages import Message
from edad.projections.characters.sheet import sheet_of
from edad.projections.story.subjects import notes_on


@command("sheet", reads=True)
def sheet(
    call: Call,
    name: Name,
    html: Annotated[str | None, Option("--html", metavar="FILE")] = None,
    overwrite: Overwrite = False,
) -> Output:
    view = call.view
    found = sheet_of(view.state, view.system, view.sheet_of(name))
    notes = notes_on(view, found.character)

    def data() -> dict[str, object]:
        return {**found.to_json(), "notes": [note.to_json() for note in notes]}

    if html is None:
        told = [Hanging(f"[{note.entry}]", [note.marked]) for note in notes]
        screen = sheet_screen(found, call.language)
        return Output(data, [*screen, *section(Message("sheet.notes"), told)])
    from edad.cli.files.writing import write_lines
    from edad.projections.pages.sheet import secrecy_of, sheet_page

    page = sheet_page(view, found, call.language, notes)
    write_lines(call.file(html), page, overwrite=overwrite)
    warnings = [secret] if (secret := secrecy_of(view, found)) else []
    return Output({**data(), "file": html}, [Message("file.written", file=html)], warnings)
