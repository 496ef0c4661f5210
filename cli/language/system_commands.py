"""Makes a handler for each command that a rule system declares."""

import inspect
from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.ledger.core.names import pick_word
from edad.ledger.core.syntax import Parameter, Syntax
from edad.ledger.store.types import command_class


def _typed(parameter: Parameter) -> inspect.Parameter:
    named = inspect.Parameter(parameter.field, inspect.Parameter.KEYWORD_ONLY)
    if parameter.flag is None:
        return named.replace(annotation=Annotated[str, Argument(metavar=parameter.metavar)])
    option = Option(parameter.flag, metavar=parameter.metavar)
    return named.replace(annotation=Annotated[str | None, option], default=None)


def handler_for(syntax: Syntax) -> Callable[..., Output]:
    def handler(call: Call, **fields: str | None) -> Output:
        for parameter in syntax.parameters:
            if parameter.choices and (text := fields[parameter.field]) is not None:
                fields[parameter.field] = pick_word("value", text, parameter.choices)
        return call.record(command_class(syntax.stored_as)(**fields))

    call, _ = inspect.signature(handler).parameters.values()
    handler.__signature__ = inspect.Signature([call, *map(_typed, syntax.parameters)])  # type: ignore[attr-defined]
    return handler
