"""How the classes that the state holds are declared."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(field_specifiers=(field,))
def plain_data(declared: type[T]) -> type[T]:
    """A dataclass with slots. `dataclass` would compile its `==` and its repr at every start."""
    made: Any = dataclass(slots=True, eq=False, repr=False)(declared)
    names = [member.name for member in fields(made)]
    values = attrgetter(*names)

    def equals(self: T, other: object) -> bool:
        return values(self) == values(other) if type(other) is made else NotImplemented

    def shown(self: T) -> str:
        return f"{made.__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"

    made.__eq__, made.__hash__, made.__repr__ = equals, None, shown
    return made  # type: ignore[no-any-return]
