"""Users' text, made harmless for a terminal or a text file."""

import re

# Control characters but the tab and the line feed, and those that reverse the reading order.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
_CONTROL_PICTURES = 0x2400


def printable(text: str) -> str:
    return (
        text if text.isprintable() else re.sub(_UNPRINTABLE, _picture, text.replace("\r\n", "\n"))
    )


def _picture(found: re.Match[str]) -> str:
    code = ord(found[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"
