"""Text as people really save it."""

import codecs
from pathlib import Path

from edad.ledger.refusal import Refusal

LARGEST_FILE = 200_000_000


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Refusal("file.is-folder", file=str(path))
        with path.open("rb") as file:
            return within_limit(file.read(LARGEST_FILE + 1), str(path))
    except FileNotFoundError:
        raise Refusal("file.missing", file=str(path)) from None
    except OSError as error:
        raise Refusal("file.unreadable", file=str(path), cause=error.strerror) from None


def within_limit(content: bytes, label: str) -> bytes:
    if len(content) > LARGEST_FILE:
        raise Refusal("file.too-large", file=label, most=LARGEST_FILE // 1_000_000)
    return content


def decode(content: bytes, label: str) -> str:
    """UTF-8, UTF-16 with its mark, or else Windows-1252. Every line then ends in a line feed."""
    utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("file.not-text", file=label)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))
