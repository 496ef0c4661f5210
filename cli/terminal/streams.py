"""The standard streams, which may be closed, full, or in any encoding."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import TextIO, cast


def prepare_streams() -> None:
    if sys.stdout is None:
        # Opened for reading, so that a write fails as it would on the closed stream.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def reader_left(error: OSError) -> bool:
    """Whether the other end of a pipe has read enough, as `head` does. Windows says EINVAL."""
    return error.errno in (errno.EPIPE, errno.EINVAL)


def silence(stream: TextIO) -> None:
    """Python flushes a stream again on its way out, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def piped_lines() -> Iterator[str]:
    """Standard input, decoded as a script is. A program that waits for each answer gets it."""
    from edad.cli.files.reading import LARGEST_FILE, decode

    stdin = cast(io.BufferedReader, sys.stdin.buffer)
    while arrived := stdin.read1():
        if b"\0" in arrived:
            # UTF-16 cannot be cut at a line feed's byte.
            arrived += stdin.read(LARGEST_FILE)
        elif not arrived.endswith(b"\n"):
            arrived += stdin.readline(LARGEST_FILE)
        yield from decode(arrived, "-").split("\n")
