"""An event: something that happened, and how it changes the state."""

# Annotations are not postponed here: pydantic would parse them again for each subclass.
from typing import TYPE_CHECKING, Any, ClassVar

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.frozen import Stored

if TYPE_CHECKING:
    from edad.ledger.core.state.campaign import State

EVENT_CLASSES: dict[str, type["Event"]] = {}


class Event(Stored):
    audience: ClassVar[Audience] = GM
    # Whether it is part of a fight's own record.
    of_fight: ClassVar[bool] = False
    # Whether it changes the hit points, items or conditions of its `who`.
    bodily: ClassVar[bool] = False

    def apply(self, state: "State") -> None:
        """Evolves the state. It never refuses, and derives nothing from the rules."""

    def upcast(self) -> "Event":
        """An outdated version overrides this to return its successor."""
        return self

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "stored_as" in vars(cls):
            EVENT_CLASSES[cls.stored_as] = cls


class TableEvent(Event):
    audience = TABLE
