"""Describes a class and all that it holds, so that data saved under another shape is told apart."""

from dataclasses import MISSING, fields, is_dataclass
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel


def shape_of(root: type) -> str:
    described: dict[type, str] = {}
    waiting: list[Any] = [root]
    while waiting:
        kind = waiting.pop()
        waiting += get_args(kind)
        if isinstance(kind, type) and kind not in described:
            members = _members(kind)
            described[kind] = f"{kind.__name__}{members}"
            waiting += (hint for _, hint, _ in members)
    return " ".join(described.values())


def _members(kind: type) -> list[tuple[str, Any, object]]:
    """Names, types and defaults. A default counts, as a snapshot leaves it out."""
    if issubclass(kind, BaseModel):
        declared = kind.model_fields.items()
        return [
            (name, f.annotation, f.get_default(call_default_factory=True)) for name, f in declared
        ]
    if not is_dataclass(kind):
        return []
    hints = get_type_hints(kind)
    return [(f.name, hints[f.name], _default(f.default, f.default_factory)) for f in fields(kind)]


def _default(value: object, factory: Any) -> object:
    if factory is not MISSING:
        return factory()
    return "required" if value is MISSING else value
