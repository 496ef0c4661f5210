"""One copy runs at a time. Its link is in a file, and taking that file away stops it."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from edad.cli.desktop.folders import settings_folder
from edad.cli.files.writing import write_private
from edad.ledger.refusal import Refusal

_LOOK_SECONDS = 0.1
_WAIT_SECONDS = 30


def _link_file() -> Path:
    return settings_folder() / "desktop-link.txt"


@contextmanager
def _alone(wait: float = 0) -> Iterator[bool]:
    """SQLite's lock is the same on every system, and ends with a process that is killed."""
    with closing(sqlite3.connect(settings_folder() / "desktop.lock", timeout=wait)) as lock:
        with suppress(sqlite3.OperationalError):
            lock.execute("BEGIN IMMEDIATE")
        yield lock.in_transaction


def run_once(language: str, show: Callable[[str], None]) -> None:
    """Serves until it is stopped, or shows the link of the copy that already does."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        with _alone() as alone:
            if alone:
                _serve(language, show)
                return
        # The other copy may be starting or ending, and have no link.
        with suppress(OSError):
            show(_link_file().read_text("utf-8"))
            return
        time.sleep(_LOOK_SECONDS)
    raise Refusal("desktop.stuck")


def _serve(language: str, show: Callable[[str], None]) -> None:
    file = _link_file()
    file.unlink(missing_ok=True)
    from edad.cli.desktop.home import Home

    with closing(Home(language, ask_to_stop)) as home, suppress(KeyboardInterrupt):
        write_private(file, home.link)
        show(home.link)
        while file.exists():
            time.sleep(_LOOK_SECONDS)
    ask_to_stop()


def ask_to_stop() -> None:
    _link_file().unlink(missing_ok=True)


def stop_and_wait() -> bool:
    """Says whether a copy was running."""
    with _alone() as alone:
        if alone:
            return False
    ask_to_stop()
    with _alone(_WAIT_SECONDS) as alone:
        if not alone:
            raise Refusal("desktop.stuck")
    return True
