"""The code pages that a text may have been saved in, or have passed through."""

import os
import re
import stat
import sys
from contextlib import suppress

# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_ACCENTED_WORD = re.compile(rb"(?<![a-zA-Z\x80-\xff])[a-zA-Z]*+[\x80-\xff][a-zA-Z\x80-\xff]*")
_LOWER = "a-zàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿœß"
_UPPER = "A-ZÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŒ"
_WORD = rf"(?:[{_UPPER}]++(?![{_LOWER}])|[{_UPPER}]?[{_LOWER}]+)"
_SOUND = re.compile(rf"[«“‘¿¡–—]*(?:{_WORD}(?:[’…]{_WORD})*)?[»”’…°€£×²·•]*")
_NOT_FRENCH = re.compile("[áãåìíñòóõøúý¿¡]", re.IGNORECASE)
# The consoles of Western Europe and of North America.
_CONSOLES = ("cp850", "cp437")
_UTF8_PAGE = 65001
_MOST_JUDGED = 20_000


def western_encoding(content: bytes) -> str:
    """The one in which the fewest words look wrong: a sign among letters, or a stray capital."""
    accented = bytes(set(content) - set(range(128)))
    words: set[bytes] = set()
    for found in _ACCENTED_WORD.finditer(content):
        words.add(found[0][:100])
        if len(words) == _MOST_JUDGED:
            break

    def faults(encoding: str) -> float:
        if "\ufffd" in accented.decode(encoding, errors="replace"):
            return float("inf")
        parts = [part for word in words for part in word.decode(encoding).split("\u00a0")]
        # The two older ones give each other's French letters as foreign ones.
        foreign = 0 if encoding == _WESTERN[0] else sum(bool(_NOT_FRENCH.search(p)) for p in parts)
        return sum(not _SOUND.fullmatch(part) for part in parts) + foreign / 4

    return min(_WESTERN, key=faults)


def as_before_powershell(text: str) -> str:
    """PowerShell 5.1 reads a program's UTF-8 in the console's code page, and saves that as UTF-16.

    Real text is next to never valid UTF-8 once put back into that page, so it comes back as it is.
    """
    for page in () if text.isascii() else _CONSOLES:
        with suppress(UnicodeError):
            return text.encode(page).decode()
    return text


def output_may_be_spoiled() -> bool:
    """Whether standard output is a pipe from such a console."""
    if sys.platform == "win32":
        from ctypes import windll

        with suppress(OSError):
            is_pipe = stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
            return is_pipe and windll.kernel32.GetConsoleOutputCP() not in (0, _UTF8_PAGE)
    return False
