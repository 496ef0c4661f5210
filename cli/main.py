"""The `edad` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    status: list[int] = []
    # It is the first to be registered, so it runs once the threads and other handlers are done.
    atexit.register(_leave, status)
    try:
        _restart_in_utf8()
        status.append(_run())
        sys.exit(*status)
    except KeyboardInterrupt:
        # Ctrl-C came while the program was loading, before it could say anything.
        sys.exit(130)


def _leave(status: list[int]) -> None:
    """Spares a short command the twentieth of its time that Python takes to free its modules."""
    with suppress(OSError, ValueError):
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        if status:
            os._exit(*status)


def _restart_in_utf8() -> None:
    """Under a locale that is not UTF-8, Python would garble accents in words and in file names."""
    if sys.getfilesystemencoding() != "utf-8":
        with suppress(UnicodeError, OSError):
            # Words that are not UTF-8 are in the locale's own encoding, and were read well.
            os.fsencode(" ".join(sys.argv)).decode()
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _run() -> int:
    # A one-shot command is nearly all imports, and collecting their objects frees nothing.
    gc.disable()
    # Stop pydantic from reading every installed package's metadata to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from edad.cli.terminal.shell import run

    gc.freeze()
    # The rest of a short command is imports too; a long one still collects, less often.
    gc.set_threshold(250_000)
    gc.enable()
    return run(sys.argv[1:])
