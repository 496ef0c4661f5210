"""The rule systems. Each is a folder whose `system` module holds its `SYSTEM`."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.ledger.core.system import System

# The first is the default.
SYSTEMS = ("edad", "event", "deck", "groups", "percentile", "classic")


@cache
def load_system(id: str) -> System:
    if id not in SYSTEMS:
        raise Refusal("store.unknown-system", name=id)
    return cast("System", import_module(f"{__name__}.{id}.system").SYSTEM)
