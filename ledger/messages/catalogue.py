"""Finds the texts of a key. Its first word names the file, so a command reads only what it says.

`karma.debt` is `debt` in `karma.toml`; a rule system keeps `messages.toml` in its own folder;
and the keys under `help` are spread over the folder of that name and the systems' `help.toml`.
A text is written on one line.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr")
_HERE = Path(__file__).parent
_SYSTEMS = _HERE.parent / "systems"
_TABLE = re.compile(r"^(?=\[)", re.MULTILINE)
_FIRST_WORD = re.compile(r"\[?([\w-]+)")


def _files(subject: str) -> list[Path]:
    if not subject.isidentifier():
        return []
    if (_HERE / subject).is_dir():
        return [
            *sorted((_HERE / subject).glob("*.toml")),
            *sorted(_SYSTEMS.glob(f"*/{subject}.toml")),
        ]
    places = (_HERE / f"{subject}.toml", _SYSTEMS / subject / "messages.toml")
    return [place for place in places if place.is_file()]


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if texts := {key: value for key, value in table.items() if not isinstance(value, dict)}:
        yield prefix, texts
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}.{key}")


@cache
def texts_of(subject: str) -> dict[str, dict[str, Any]]:
    """Each key of a subject, with its text by language."""
    found: dict[str, dict[str, Any]] = {}
    for file in _files(subject):
        found.update(_flatten(tomllib.loads(file.read_text("utf-8")), subject))
    return found


def subjects() -> list[str]:
    own = {file.stem for file in _HERE.glob("*.toml")}
    folders = {file.parent.name for file in _HERE.glob("*/*.toml")}
    systems = {file.parent.name for file in _SYSTEMS.glob("*/messages.toml")}
    return sorted(own | folders | systems)


@cache
def _parts(subject: str) -> dict[str, str]:
    """A subject's TOML, cut up by the second word of its keys. Parsing it all would be slow."""
    parts: defaultdict[str, str] = defaultdict(str)
    for file in _files(subject):
        loose, *tables = _TABLE.split(file.read_text("utf-8"))
        for piece in (*loose.splitlines(keepends=True), *tables):
            if found := _FIRST_WORD.match(piece):
                parts[found[1]] += piece
    return parts


@cache
def _part(subject: str, word: str) -> dict[str, dict[str, Any]]:
    return dict(_flatten(tomllib.loads(_parts(subject)[word]), subject))


def _texts(key: str) -> dict[str, Any]:
    subject, word, *_ = [*key.split(".", 2), ""]
    return _part(subject, word).get(key, {}) if word in _parts(subject) else {}


def has(key: str) -> bool:
    return bool(_texts(key))


def template(key: str, language: str) -> str:
    text: str = _texts(key)[language]
    return text


def spellings(key: str) -> list[str]:
    """How a rule word may be typed: in either language, or as one of its `also` forms."""
    texts = _texts(key)
    return [*(texts[language] for language in LANGUAGES), *texts.get("also", ())] if texts else []
