"""TOML as it is typed in French, or pasted from a word processor."""

import re
import tomllib
import unicodedata

_PLAIN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
# Strings and comments come first, so that nothing within them is taken for syntax.
_PIECE = re.compile(
    r'''(?P<kept>"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|(?<!\w)'[^'\n]*'|\#.*)'''
    r"""|[“„](?P<curly>[^“”"\n]*)[”“]|« ?(?P<angled>[^«»"\n]*?) ?»"""
    r"|(?P<word>[\w-]+)|(?P<minus>[−–])"
)


def mended_toml(text: str) -> str:
    """Invalid TOML gets plain quotes and spaces, and quotes around its accented keys.

    Each line keeps its number, so a fault that remains is still found at its place.
    """
    text = unicodedata.normalize("NFC", text)
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return _PIECE.sub(_mend, text.translate(_PLAIN))
    return text


def _mend(piece: re.Match[str]) -> str:
    kind = piece.lastgroup or ""
    if kind == "minus":
        return "-"
    is_sound = kind == "kept" or (kind == "word" and piece[0].isascii())
    return piece[0] if is_sound else f'"{piece[kind]}"'
