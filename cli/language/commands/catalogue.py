from typing import Annotated

from typer import Argument, Option

from edad.cli.files.reading import read_text
from edad.cli.files.toml import mended_toml
from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.language.usage import Usage
from edad.ledger.characters.sheet_commands import ExtendCatalogue


@command("catalogue", writes=True, reads=True)
def catalogue(
    call: Call,
    file: Annotated[str | None, Argument(metavar="FILE")] = None,
    kind: Annotated[str | None, Option("--kind", metavar="skills|feats|items")] = None,
) -> Output:
    if file is not None:
        if kind is not None:
            raise Usage("catalogue.kind-with-file")
        return call.record(ExtendCatalogue(text=mended_toml(read_text(call.file(file)))))
    from edad.cli.language.screens.rules import catalogue_screen
    from edad.projections.rules.catalogue import catalogue_of

    return catalogue_screen(catalogue_of(call.view, kind), ids=call.language == "en")
