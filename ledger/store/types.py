"""The closed table of stored types. Files get passed around, so no row ever names a module.

A name is a kind, `subject.what`, and a version, `.vN`. Its subject says where it is defined;
a rule system defines those under its own id. Whatever is read comes out as the latest version.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from edad.ledger.core.command import COMMAND_CLASSES, Command
from edad.ledger.core.event import EVENT_CLASSES, Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal

S = TypeVar("S", Event, Command)

_EVENT_MODULES = {
    "affinity": "affinity.events",
    "character": "characters.events characters.belonging_events health.events story.naming",
    "dice": "dice.events",
    "encounter": "encounters.events",
    "entry": "entries.events",
    "fight": "fights.events",
    "import": "imports.events",
    "karma": "karma.events",
    "providence": "providence.events",
    "story": "story.events",
} | {id: f"systems.{id}.events" for id in SYSTEMS}

_COMMAND_MODULES = {
    "action": "characters.action_commands",
    "affinity": "affinity.commands",
    "award": "karma.award",
    "belongings": "characters.transfers",
    "character": "characters.commands",
    "dice": "dice.commands",
    "encounter": "encounters.commands",
    "entry": "entries.commands",
    "fight": "fights.commands",
    "import": "imports.commands",
    "karma": "karma.commands",
    "providence": "providence.commands",
    "rest": "characters.rest",
    "seal": "entries.seals",
    "sheet": "characters.sheet_commands",
    "story": "story.commands",
    "thread": "story.threads",
} | {id: f"systems.{id}.commands" for id in SYSTEMS}


def _load(modules: str | None) -> None:
    for module in (modules or "").split():
        # A system need not have events or commands of its own.
        if find_spec(name := f"edad.ledger.{module}"):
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
def versions_of(kind: str) -> tuple[str, ...]:
    """Every name under which a kind of event is stored."""
    _load(_EVENT_MODULES.get(kind.partition(".")[0]))
    return tuple(name for name, version in EVENT_CLASSES.items() if kind_of(version) == kind)


@cache
def is_latest(name: str) -> bool:
    return event_class(name).upcast is Event.upcast


def _upcast(stored: S) -> S:
    """Through each later version in turn."""
    while (newer := stored.upcast()) is not stored:
        stored = newer
    return stored


def read_event(name: str, data: dict[str, Any]) -> Event:
    return _upcast(event_class(name).model_validate(data))


def read_command(name: str, arguments: dict[str, Any]) -> Command:
    return _upcast(command_class(name).model_validate(arguments))


@cache
def decoder(name: str) -> Callable[[str], Event]:
    """From an event's JSON to its latest version. A fold spends a quarter of its time here."""
    version = event_class(name)
    version.model_rebuild()
    read: Callable[[str], Event] = version.__pydantic_validator__.validate_json
    return read if is_latest(name) else lambda data: _upcast(read(data))


@cache
def changes_state(name: str) -> bool:
    """False for the types that a fold can skip unread. The latest version decides."""
    latest = next(filter(is_latest, versions_of(kind_of(event_class(name)))))
    return event_class(latest).apply is not Event.apply


def all_types() -> dict[str, type[Event] | type[Command]]:
    for module in (*_EVENT_MODULES.values(), *_COMMAND_MODULES.values()):
        _load(module)
    return {**EVENT_CLASSES, **COMMAND_CLASSES}
