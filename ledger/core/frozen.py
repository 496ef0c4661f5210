"""The base of all that is stored as JSON."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # A validator is built on first use: building them all would slow every start-up.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def to_json(self) -> str:
        """Defaults are left out, which makes them part of the stored format."""
        return self.model_dump_json(exclude_defaults=True)

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Stored(Frozen):
    """An event or a command. `stored_as` is its name in a campaign: `dice.rolled.v1`."""

    stored_as: ClassVar[str]


def kind_of(stored: Stored | type[Stored]) -> str:
    """Its name without the version, which is the store's concern alone: `dice.rolled`."""
    return stored.stored_as.rpartition(".")[0]
