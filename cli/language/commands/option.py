from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Columns, Output
from edad.cli.language.registry import command
from edad.ledger.core.options import options_of
from edad.ledger.messages import Message
from edad.ledger.story.commands import SetOption, find_option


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
    state = call.view.state
    options = options_of(state)
    shown = [options[find_option(state, key)]] if key else list(options.values())
    data = {
        o.key: {"value": o.value(state), "default": o.default, "meaning": Message(o.meaning)}
        for o in shown
    }
    header = [
        Message(f"screen.column.{name}") for name in ("option", "value", "default", "meaning")
    ]
    rows = [(o.key, o.value(state), o.default, Message(o.meaning)) for o in shown]
    return Output({"options": data}, [Columns(rows, header, indent=0)])
