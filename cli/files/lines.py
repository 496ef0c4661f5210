"""Reads an export a line at a time, as it may be far larger than a script."""

import codecs
import io
import os
from collections.abc import Generator
from pathlib import Path

from edad.cli.files.encodings import as_before_powershell
from edad.cli.files.reading import opened
from edad.cli.progress import progress

# Far more than any event, so that a file with no line ends is not read whole.
_LONGEST_LINE = 50_000_000
_EVENTS_A_BYTE = 1 / 400


def read_lines(path: Path) -> Generator[str, None, None]:
    """UTF-8, or the UTF-16 that a Windows shell makes of what is redirected to a file."""
    with (
        opened(path) as file,
        progress(path.name, os.fstat(file.fileno()).st_size, weight=_EVENTS_A_BYTE) as advance,
    ):
        utf16 = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if utf16 else "utf-8-sig"
        with io.TextIOWrapper(file, encoding, errors="replace", newline="\n") as text:
            read = 0
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), "")):
                read += len(line) * (2 if utf16 else 1)
                if number % 1000 == 0:
                    advance(read)
                yield as_before_powershell(line) if utf16 else line
