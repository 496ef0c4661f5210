"""How the classes that the state holds are declared. Every command pays for them as it starts."""

from dataclasses import MISSING, Field, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")


@dataclass_transform(field_specifiers=(field,))
def plain_data(declared: type[T]) -> type[T]:
    """A dataclass with slots. `dataclass` would compile an `==` and a repr for each."""
    made: Any = dataclass(slots=True, eq=False, repr=False)(declared)
    names = [member.name for member in fields(made)]
    values = attrgetter(*names)

    def equals(self: T, other: object) -> bool:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def shown(self: T) -> str:
        return f"{made.__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"

    made.__eq__, made.__hash__, made.__repr__ = equals, None, shown
    made.__get_pydantic_core_schema__ = staticmethod(plain_schema)
    return made  # type: ignore[no-any-return]


def plain_schema(kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Types and defaults only. pydantic would take twice as long, looking for constraints."""

    def described(member: Field[Any]) -> core_schema.DataclassField:
        schema = handler.generate_schema(member.type)
        if member.default_factory is not MISSING:
            schema = core_schema.with_default_schema(schema, default_factory=member.default_factory)
        elif member.default is not MISSING:
            schema = core_schema.with_default_schema(schema, default=member.default)
        return core_schema.dataclass_field(member.name, schema)

    members = fields(kind)
    arguments = core_schema.dataclass_args_schema(kind.__name__, [*map(described, members)])
    names = [member.name for member in members]
    return core_schema.dataclass_schema(kind, arguments, names, slots="__slots__" in vars(kind))
