"""Long work says how far it is. The front end that runs it decides whether that is shown."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Progress = AbstractContextManager[Callable[[int], None]]
# Takes the arguments of `progress`. Each thread has its own, so a server's workers show nothing.
DISPLAY: ContextVar[Callable[[str, int, bool], Progress]] = ContextVar(
    "display", default=lambda label, total, prints: nullcontext(lambda done: None)
)


def progress(label: str, total: int, *, prints: bool = False) -> Progress:
    """Gives a function to call with how much is done. Work that `prints` replies as it goes."""
    return DISPLAY.get()(label, total, prints)
