"""The bases of all that is stored: commands, which ask, and events, which happened."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, NewType

from pydantic import BaseModel, ConfigDict

from edad.ledger.core.audience import GM, TABLE, Audience

if TYPE_CHECKING:
    from edad.ledger.core.decision import Decision
    from edad.ledger.core.state.campaign import State

# "@" and twelve hexadecimal digits. No name starts with "@".
CharacterId = str
CHARACTER_ID = r"@[0-9a-f]{12}"
# An entry's number, as it is stored: 12, 12a or 12-Anne-a. What a user types is plain text.
EntryId = NewType("EntryId", str)

EVENT_CLASSES: dict[str, type[Event]] = {}
COMMAND_CLASSES: dict[str, type[Command]] = {}


class Frozen(BaseModel):
    # A validator is built on first use: a command needs few of them, and start-up is dear.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def to_json(self) -> str:
        """Defaults are left out, which makes them part of the stored format."""
        return self.model_dump_json(exclude_defaults=True)

    def to_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Event(Frozen):
    stored_as: ClassVar[str]
    audience: ClassVar[Audience] = GM
    # Whether it is part of a fight's own record.
    of_fight: ClassVar[bool] = False
    # Whether it changes the hit points, items or conditions of its `who`.
    bodily: ClassVar[bool] = False

    def apply(self, state: State) -> None:
        """Evolves the state. It never refuses, and derives nothing from the rules."""

    def upcast(self) -> Event:
        """An outdated version overrides this to return its successor."""
        return self

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "stored_as" in vars(cls):
            EVENT_CLASSES[cls.stored_as] = cls


class TableEvent(Event):
    audience = TABLE


class Command(Frozen):
    stored_as: ClassVar[str]
    # Whether its own events hold the reason; otherwise the reason is noted beside them.
    states_reason: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    # False when it depends on nothing that a correction can change.
    decided_again: ClassVar[bool] = True
    # Whether it may be a campaign's first entry.
    founds: ClassVar[bool] = False
    # Whether its entry pins the secrets recorded so far.
    seals: ClassVar[bool] = False

    reason: str | None = None
    about: str | None = None
    force: str | None = None
    dice: str | None = None

    def decide(self, d: Decision) -> None:
        """Emits the events, or refuses. It reads no clock and no file."""
        raise NotImplementedError

    def upcast(self) -> Command:
        """An outdated version overrides this to return its successor."""
        return self

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "stored_as" in vars(cls):
            COMMAND_CLASSES[cls.stored_as] = cls


def kind_of(stored: Event | Command | type[Event | Command]) -> str:
    """Its name without the version, which is the store's concern alone: `dice.rolled`."""
    return stored.stored_as.rpartition(".")[0]
