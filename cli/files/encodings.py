"""Which Western code page a text that is not Unicode was saved in."""

import re

# What Excel writes for "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_ACCENTED_WORD = re.compile(rb"(?<![a-zA-Z\x80-\xff])[a-zA-Z]*+[\x80-\xff][a-zA-Z\x80-\xff]*")
_LOWER = "a-zàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿœß"
_UPPER = "A-ZÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŒ"
_WORD = rf"(?:[{_UPPER}]++(?![{_LOWER}])|[{_UPPER}]?[{_LOWER}]+)"
_SOUND = re.compile(rf"[«“‘¿¡–—]*(?:{_WORD}(?:[’…]{_WORD})*)?[»”’…°€£×²·•]*")
_NOT_FRENCH = re.compile("[áãåìíñòóõøúý¿¡]", re.IGNORECASE)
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
