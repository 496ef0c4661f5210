"""How each projection is set out as lines of text."""

from edad.ledger.messages import Message


def columns(*names: str) -> list[object]:
    """The headers of a table. An empty name leaves one blank."""
    return [Message(f"screen.column.{name}") if name else "" for name in names]


def labelled_line(label: str, text: object) -> Message:
    return Message("told.labelled", label=Message(f"screen.label.{label}"), text=text)
