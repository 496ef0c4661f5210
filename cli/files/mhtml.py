"""A page that a browser saved as a "single file", which is a MIME message."""

import re
from email import message_from_bytes

from edad.cli.files.reading import Source

_HEADER = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)+?Content-Type: multipart/related")


def unpacked(source: Source) -> Source:
    """The page itself, without its pictures and styles. Any other file is left as it is."""
    if _HEADER.match(source.content[:4096]):
        for part in message_from_bytes(source.content).walk():
            if part.get_content_type() == "text/html":
                page = part.get_payload(decode=True)
                return Source(page if isinstance(page, bytes) else b"", source.label, source.watch)
    return source
