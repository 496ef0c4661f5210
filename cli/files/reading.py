"""Reads a text file in whichever encoding it was saved."""

import codecs
import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from edad.cli.files.encodings import as_before_powershell, western_encoding
from edad.ledger.refusal import Refusal
from edad.ledger.store.paths import ON_WINDOWS

LARGEST_FILE = 200_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{5}")
_FENCE = re.compile(rb"```[a-zA-Z]*(?=[\r\n])")
_CHUNK = 1 << 20


def read_bytes(path: Path) -> bytes:
    with opened(path) as file:
        return within_limit(file.read(LARGEST_FILE + 1), str(path))


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """Whatever keeps the file from being read becomes a refusal."""
    try:
        if path.is_dir():
            raise Refusal("file.is-folder", file=str(path))
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise Refusal("file.missing", file=str(path)) from None
    except OSError as error:
        raise refusal_of(error, path, "file.unreadable") from None


def refusal_of(error: OSError, path: Path, key: str) -> Refusal:
    """Windows says that access is denied when another program merely has the file open."""
    if ON_WINDOWS and isinstance(error, PermissionError) and os.path.lexists(path):
        return Refusal("file.in-use", file=str(path))
    return Refusal(key, file=str(path), cause=error.strerror)


def within_limit(content: bytes, label: str) -> bytes:
    if len(content) > LARGEST_FILE:
        raise Refusal("file.too-large", file=label, most=LARGEST_FILE // 1_000_000)
    return content


class Source:
    """A file's content, which may be read several times. `watch` is told how far a reader is."""

    def __init__(
        self, content: bytes, label: str, watch: Callable[[int], None] = lambda done: None
    ) -> None:
        self.content = content
        self.label = label
        self.watch = watch
        self._encoding: str | None = None

    def binary(self) -> io.BytesIO:
        return _Watched(self.content, self.watch)

    def text(self) -> io.TextIOWrapper:
        """Decoded as it is read, as a large file would be several times larger as one string."""
        if self._encoding is None:
            self.content, self._encoding = _with_encoding(self.content, self.label)
        return io.TextIOWrapper(self.binary(), self._encoding)


class _Watched(io.BytesIO):
    def __init__(self, content: bytes, watch: Callable[[int], None]) -> None:
        super().__init__(content)
        self._watch = watch

    def read1(self, size: int | None = -1, /) -> bytes:
        self._watch(self.tell())
        return super().read(size)

    read = read1


def _with_encoding(content: bytes, label: str) -> tuple[bytes, str]:
    wide = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    if wide or b"\0" in content:
        # With no mark, UTF-16 shows by the zero that goes with each plain letter.
        even, odd = content[0:200:2].count(0), content[1:200:2].count(0)
        if not wide and max(even, odd) > len(content[:200]) // 3:
            wide = "utf-16-be" if even > odd else "utf-16-le"
        if wide and _reads_as(content, wide):
            return as_before_powershell(content.decode(wide)).encode(), "utf-8-sig"
        raise Refusal("file.not-text", file=label)
    # DOS ended a text file with this byte, and `copy` still does.
    content = content.removesuffix(b"\x1a")
    # Text that was copied from a chat comes with its code fence.
    if fence := _FENCE.match(content):
        content = content[fence.end() :].rstrip().removesuffix(b"```")
    if _reads_as(content, "utf-8"):
        return content, "utf-8-sig"
    content = content.removeprefix(codecs.BOM_UTF8)
    if not _UTF8_ACCENT.search(content):
        return content, _western(content, label)
    # Lines were pasted in from a file in another encoding.
    lines = content.splitlines(keepends=True)
    odd_lines = {line for line in lines if not _reads_as(line, "utf-8")}
    western = _western(b"".join(odd_lines), label)
    mended = (line.decode(western).encode() if line in odd_lines else line for line in lines)
    return b"".join(mended), "utf-8"


def _reads_as(content: bytes, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(content), _CHUNK):
            if "\0" in decoder.decode(content[start : start + _CHUNK]):
                return False
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def _western(content: bytes, label: str) -> str:
    if _OTHER_ALPHABET.search(content) or _UTF8_ACCENT.search(content):
        raise Refusal("file.unknown-encoding", file=label)
    return western_encoding(content)


def decode(content: bytes, label: str) -> str:
    """UTF-8, UTF-16 or a Western code page. Every line then ends in a line feed."""
    return Source(content, label).text().read()


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))
