"""Finds the texts of a key. Its first word names the file, so a command reads only what it says.

`karma.debt` is `debt` in `karma.toml`; a rule system keeps `messages.toml` in its own folder;
and the keys under `help` are spread over the folder of that name.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr")
_HERE = Path(__file__).parent
_SYSTEMS = _HERE.parent / "systems"


def _files(subject: str) -> list[Path]:
    if not subject.isidentifier():
        return []
    if (_HERE / subject).is_dir():
        return sorted((_HERE / subject).glob("*.toml"))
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


def has(key: str) -> bool:
    return key in texts_of(key.partition(".")[0])


def template(key: str, language: str) -> str:
    text: str = texts_of(key.partition(".")[0])[key][language]
    return text


def spellings(key: str) -> list[str]:
    """How a rule word may be typed: in either language, or as one of its `also` forms."""
    texts = texts_of(key.partition(".")[0]).get(key)
    return [*(texts[language] for language in LANGUAGES), *texts.get("also", ())] if texts else []
