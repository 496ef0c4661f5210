"""Finds the texts of a key, in the `texts` folders that stand beside the code.

A file is named after the first word of its keys, or the first two: `karma.debt` is `debt` in
`karma.toml`, and `edad.skill.axe` is `axe` in `edad.skill.toml`. Where a file has the
first two, only it is parsed.
"""

import os
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from edad.ledger import layers

LANGUAGES = ("en", "fr")
Texts = dict[str, Any]


def _text_folders(folder: str) -> Iterator[str]:
    for inner in os.scandir(folder):
        if inner.name == "texts":
            yield inner.path
        elif inner.is_dir() and inner.name != "__pycache__":
            yield from _text_folders(inner.path)


@cache
def _files(*folders: str) -> dict[str, tuple[str, ...]]:
    """The files for each beginning of a key. Several folders may each hold a part of one."""
    found: dict[str, tuple[str, ...]] = {}
    for root in folders:
        for folder in _text_folders(root):
            for file in os.scandir(folder):
                if file.name.endswith(".toml"):
                    prefix = file.name.removesuffix(".toml")
                    found[prefix] = (*found.get(prefix, ()), file.path)
    return found


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Texts]]:
    if texts := {key: value for key, value in table.items() if not isinstance(value, dict)}:
        yield prefix, texts
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}.{key}")


@cache
def _read(file: str) -> dict[str, Texts]:
    path = Path(file)
    return dict(_flatten(tomllib.loads(path.read_text("utf-8")), path.stem))


def all_files(wanted: Callable[[Path], bool] = lambda file: True) -> dict[Path, dict[str, Texts]]:
    found = (file for files in _files(*layers.FOLDERS).values() for file in files)
    return {Path(file): _read(file) for file in found if wanted(Path(file))}


def texts(key: str) -> Texts:
    """A key's text in each language, and whatever else is written under it."""
    return _texts(key, *layers.FOLDERS)


@lru_cache(maxsize=4096)
def _texts(key: str, *folders: str) -> Texts:
    files, words = _files(*folders), key.split(".", 2)
    for file in files.get(".".join(words[:2])) or files.get(words[0], ()):
        if found := _read(file).get(key):
            return found
    return {}


def has(key: str) -> bool:
    return bool(texts(key))


def template(key: str, language: str) -> str:
    text: str = texts(key)[language]
    return text


def spellings(key: str) -> list[str]:
    """How a rule word may be typed: in either language, or as one of its `also` forms."""
    found = texts(key)
    return [*(found[language] for language in LANGUAGES), *found.get("also", ())] if found else []
