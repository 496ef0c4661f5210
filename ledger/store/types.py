"""The closed table of stored types. Files get passed around, so no row ever names a module.

A name is `subject.what.vN`. Its subject says which module defines it; a rule system defines
those under its own id.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from edad.ledger.core.model import COMMAND_CLASSES, EVENT_CLASSES, Command, Event
from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal

_EVENT_MODULES = {
    "affinity": "affinity.events",
    "character": "characters.events",
    "dice": "dice.events",
    "entry": "entries.events",
    "fight": "fights.events",
    "import": "imports.events",
    "karma": "karma.events",
    "providence": "providence.events",
    "story": "story.events",
} | {id: f"systems.{id}.events" for id in SYSTEMS}

_COMMAND_MODULES = {
    "affinity": "affinity.commands",
    "award": "karma.award",
    "character": "characters.commands",
    "dice": "dice.commands",
    "entry": "entries.commands",
    "fight": "fights.commands",
    "import": "imports.commands",
    "karma": "karma.commands",
    "providence": "providence.commands",
    "seal": "entries.seals",
    "sheet": "characters.sheet_commands",
    "story": "story.commands",
} | {id: f"systems.{id}.commands" for id in SYSTEMS}


def _load(module: str | None) -> None:
    # A system need not have events or commands of its own.
    if module and find_spec(name := f"edad.ledger.{module}"):
        import_module(name)


@cache
def event_class(name: str) -> type[Event]:
    _load(_EVENT_MODULES.get(name.partition(".")[0]))
    if name not in EVENT_CLASSES:
        raise Refusal("store.unknown-type", name=name)
    return EVENT_CLASSES[name]


@cache
def command_class(name: str) -> type[Command]:
    _load(_COMMAND_MODULES.get(name.partition(".")[0]))
    if name not in COMMAND_CLASSES:
        raise Refusal("store.unknown-type", name=name)
    return COMMAND_CLASSES[name]


@cache
def decoder(name: str) -> Callable[[str], Event]:
    """From an event's data to its latest version. A fold spends a quarter of its time here."""
    kind = event_class(name)
    kind.model_rebuild()
    read: Callable[[str], Event] = kind.__pydantic_validator__.validate_json
    return read if kind.upcast is Event.upcast else lambda data: read(data).upcast()


@cache
def changes_state(name: str) -> bool:
    """False for the types that a fold can skip unread."""
    kind = event_class(name)
    return kind.apply is not Event.apply or kind.upcast is not Event.upcast


def all_types() -> dict[str, type[Event] | type[Command]]:
    for module in (*_EVENT_MODULES.values(), *_COMMAND_MODULES.values()):
        _load(module)
    return {**EVENT_CLASSES, **COMMAND_CLASSES}
