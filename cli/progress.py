"""Long work says how far it is. The front end that runs it decides whether that is shown."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Progress = AbstractContextManager[Callable[[int], None]]
# Takes a label, a total in events, and `prints`. It is per thread: a server's workers show nothing.
DISPLAY: ContextVar[Callable[[str, int, bool], Progress]] = ContextVar(
    "display", default=lambda label, total, prints: nullcontext(lambda done: None)
)


@contextmanager
def progress(
    label: str, total: int, *, weight: float = 1, prints: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many steps are done.

    A step takes about as long as reading `weight` events, which tells whether the work is long
    enough for a bar. Work that `prints` replies as it goes.
    """
    with DISPLAY.get()(label, int(total * weight), prints) as advance:
        yield lambda done: advance(int(done * weight))
