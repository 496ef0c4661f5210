"""A command: something that is asked for, which `decide` turns into events or refuses."""

# Annotations are not postponed here: pydantic would parse them again for each subclass.
from typing import TYPE_CHECKING, Any, ClassVar

from edad.ledger.core.frozen import Stored

if TYPE_CHECKING:
    from edad.ledger.core.decision import Decision

COMMAND_CLASSES: dict[str, type["Command"]] = {}


class Command(Stored):
    # Whether its own events hold the reason; otherwise the reason is noted beside them.
    states_reason: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    # False when it depends on nothing that a correction can change.
    decided_again: ClassVar[bool] = True
    # Whether it may be a campaign's first entry.
    founds: ClassVar[bool] = False
    # Whether its entry pins the secrets recorded so far.
    seals: ClassVar[bool] = False
    # The fields that a player may fill, their character first. With none, only the GM sends it.
    players_fill: ClassVar[tuple[str, ...]] = ()

    reason: str | None = None
    about: str | None = None
    force: str | None = None
    dice: str | None = None

    def decide(self, d: "Decision") -> None:
        """Emits the events, or refuses. It reads no clock and no file."""
        raise NotImplementedError

    def upcast(self) -> "Command":
        """An outdated version overrides this to return its successor."""
        return self

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "stored_as" in vars(cls):
            COMMAND_CLASSES[cls.stored_as] = cls
