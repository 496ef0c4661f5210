"""Makes a handler for each command that a rule system declares."""

import inspect
from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.ledger.core.names import pick_word
from edad.ledger.core.syntax import Field, Syntax
from edad.ledger.store.types import command_class


def _typed(field: Field) -> inspect.Parameter:
    named = inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY)
    if field.flag is None:
        return named.replace(annotation=Annotated[str, Argument(metavar=field.metavar)])
    option = Option(field.flag, metavar=field.metavar)
    return named.replace(annotation=Annotated[str | None, option], default=None)


def handler_for(syntax: Syntax) -> Callable[..., Output]:
    def handler(call: Call, **values: str | None) -> Output:
        for field in syntax.fields:
            if field.choices and (text := values[field.name]) is not None:
                values[field.name] = pick_word("value", text, field.choices)
        return call.record(command_class(syntax.stored_as)(**values))

    call, _ = inspect.signature(handler).parameters.values()
    handler.__signature__ = inspect.Signature([call, *map(_typed, syntax.fields)])  # type: ignore[attr-defined]
    return handler
