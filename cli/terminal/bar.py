"""The progress bar of long work, which appears only on a real terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

import typer

# No bar for fewer steps than this: the work would end before it could be read.
_WORTH_A_BAR = 20_000
# In seconds. A search that ends sooner shows no bar at all.
_REDRAWN_EVERY = 0.1
_ERASE_LINE = "\r\x1b[K"
# Held while a bar is shown, so that nested work does not draw a second one.
_BAR = Lock()


def erase_bar() -> None:
    """Frees the bar's line for some text. The bar is drawn again as the work goes on."""
    if _BAR.locked():
        typer.echo(_ERASE_LINE, nl=False)


@contextmanager
def progress_bar(label: str, total: int, prints: bool) -> Iterator[Callable[[int], None]]:
    # Text that scrolls past on the screen shows the progress by itself.
    needless = total < _WORTH_A_BAR or (prints and sys.stdout.isatty())
    if needless or not sys.stderr.isatty() or not _BAR.acquire(blocking=False):
        yield lambda done: None
        return
    bar = typer.progressbar(length=total, label=label, file=sys.stderr)
    due, shown = time.monotonic() + _REDRAWN_EVERY, False

    def advance(done: int) -> None:
        nonlocal due, shown
        if (now := time.monotonic()) >= due:
            due, shown = now + _REDRAWN_EVERY, True
            bar.update(done - bar.pos)

    try:
        yield advance
        if shown:
            bar.update(total - bar.pos)
    finally:
        _BAR.release()
        if shown:
            bar.render_finish()
