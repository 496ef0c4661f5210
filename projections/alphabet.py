"""Alphabetical order, which depends on the reader's language."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from edad.ledger.core.names import normalise
from edad.ledger.messages import render

T = TypeVar("T")


def alphabetical(things: Iterable[T], language: str, name: Callable[[T], object]) -> list[T]:
    """Whatever their accents and letter case."""
    return sorted(things, key=lambda thing: normalise(render(name(thing), language)))
