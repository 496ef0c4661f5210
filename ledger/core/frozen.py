"""The base of all that is stored as JSON."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field


def empty() -> Any:
    """For a frequent model's default of `{}`, which pydantic would deep-copy each time."""
    return Field(default_factory=dict, json_schema_extra={"default": {}})


class Frozen(BaseModel):
    # A validator is built on first use: building them all would slow every start-up.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def __eq__(self, other: object) -> bool:
        """pydantic's own is far slower, and an audit compares every event."""
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def to_json(self) -> str:
        """Defaults are left out, which makes them part of the stored format."""
        return self.__pydantic_serializer__.to_json(self, exclude_defaults=True).decode()

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Stored(Frozen):
    """An event or a command. `stored_as` is its name in a campaign: `dice.rolled.v1`."""

    stored_as: ClassVar[str]
    stored_kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "stored_as" in vars(cls):
            cls.stored_kind = cls.stored_as.rpartition(".")[0]


def kind_of(stored: Stored | type[Stored]) -> str:
    """Its name without the version, which is the store's concern alone: `dice.rolled`."""
    return stored.stored_kind
