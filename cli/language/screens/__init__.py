"""How each projection is set out as lines of text."""

from collections.abc import Iterable

from edad.cli.language.output import heading
from edad.ledger.messages import Message


def columns(*names: str, of: str = "screen") -> list[object]:
    """The headers of a table, from the texts `OF.column.NAME`. An empty name leaves one blank."""
    return [Message(f"{of}.column.{name}") if name else "" for name in names]


def section(title: object, body: Iterable[object]) -> list[object]:
    """Nothing at all, if the body is empty."""
    lines = list(body)
    return ["", heading(title), *lines] if lines else []
