"""Splits a line into words. Double quotes group them; an apostrophe is a letter."""

import re

from edad.ledger.refusal import Refusal

# Room for the longest note and the longest reason together.
_LONGEST_LINE = 50_000
# What word processors put in place of plain signs.
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None}
)
_PIECE = re.compile(
    r'"([^"]*)"|[“„"]([^”“"]*)[”“"]|«\s*([^»]*?)\s*»|(?P<bare>[^\s"“”„«]+)|(?P<space>\s+)'
)
_LONG_DASH = re.compile(r"^(?:[–—]-?|-–)(?=[a-zA-Z])")
_BEGUN = re.compile(r'\S*"[^"]*$')
_LAST_WORD = re.compile(r'[^\s"]*(?:"[^"]*"[^\s"]*)*$')
_MINUS = re.compile(r"^[–−](?=[0-9])")


def split_words(line: str) -> list[str]:
    if len(line) > _LONGEST_LINE:
        raise Refusal("usage.line-too-long", most=_LONGEST_LINE)
    line = line.translate(_PLAIN).strip()
    if line.startswith("#"):
        return []
    words: list[str] = []
    at, open_word = 0, False
    while at < len(line):
        piece = _PIECE.match(line, at)
        if piece is None:
            raise Refusal("usage.open-quote", rest=line[at:])
        at = piece.end()
        if piece["space"]:
            open_word = False
            continue
        text = piece[piece.lastindex or 0]
        if open_word:
            words[-1] += text
        else:
            words.append(_MINUS.sub("-", _LONG_DASH.sub("--", text)) if piece["bare"] else text)
        open_word = True
    return words[1:] if words[:1] == ["edad"] and words[1:] else words


def unquoted(line: str) -> str:
    """The line with all that is within quotes blanked out, each sign in its place."""
    return _PIECE.sub(lambda p: p[0] if p["bare"] or p["space"] else "_" * len(p[0]), line)


def split_begun(line: str) -> tuple[list[str], str, int]:
    """For completion: the whole words, the one being typed, and how many signs that one takes."""
    found = _BEGUN.search(line) if line.count('"') % 2 else _LAST_WORD.search(line)
    start = found.start() if found else len(line)
    try:
        return split_words(line[:start]), line[start:].replace('"', ""), len(line) - start
    except Refusal:
        return ["#"], "", 0


def quoted(word: str) -> str:
    return f'"{word}"' if " " in word else word
