from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.ledger.story.commands import SetOption


@command("option", writes=True, reads=True)
def option(
    call: Call,
    key: Annotated[str | None, Argument(metavar="KEY")] = None,
    value: Annotated[str | None, Argument(metavar="VALUE")] = None,
) -> Output:
    if key is not None and value is None and "=" in key:
        key, _, value = key.partition("=")
    if key is not None and value is not None:
        return call.record(SetOption(key=key, value=value))
    from edad.cli.language.screens.rules import options_screen
    from edad.projections.rules.options import settings

    return options_screen(settings(call.view, key))
