"""Advantages and disadvantages: how they are typed, how they combine, and what they are worth."""

from collections.abc import Iterable
from typing import Literal

from edad.ledger.core.names import labelled, pick_word
from edad.ledger.messages import Joined, Message

# What each step is worth for one level of mastery, from the lowest.
_WORTH = {"light": 5, "medium": 10, "major": 20}
_BOUNDS = ("max", "min", "both")
WOUNDED = "wounded"


def read_advantages(text: str, *, wounded: bool) -> str:
    """Reads `light,medium:min`, into that form. `wounded` allows that word among them."""
    steps = labelled("event.value", [*_WORTH, *([WOUNDED] if wounded else [])])
    found = []
    for part in text.split(","):
        typed, _, where = map(str.strip, part.partition(":"))
        step = pick_word("value", typed, steps)
        bound = pick_word("value", where or "max", labelled("event.value", _BOUNDS))
        found.append(step if bound == "max" or step == WOUNDED else f"{step}:{bound}")
    return ",".join(found)


def advantage_names(text: str) -> Joined:
    parts = (part.split(":") for part in text.split(","))
    return Joined((Joined(Message(f"event.value.{id}") for id in part) for part in parts), " + ")


def advantage_options() -> tuple[tuple[str, object], ...]:
    ids = [step if bound == "max" else f"{step}:{bound}" for bound in _BOUNDS for step in _WORTH]
    return tuple((id, advantage_names(id)) for id in ids)


def worth(advantages: Iterable[str], bound: Literal["min", "max"]) -> int:
    """For one level. They combine as far as they can, and the highest alone counts."""
    parts = [part.partition(":") for part in advantages]
    steps = [step for step, _, where in parts if (where or "max") in (bound, "both")]
    highest, carried = -1, 0
    for rank, step in enumerate(_WORTH):
        if count := steps.count(step) + carried:
            highest = rank
        carried = count // 2
    if highest < 0:
        return 0
    raised = highest + any(step == WOUNDED for step, _, _ in parts)
    return [*_WORTH.values()][min(raised, len(_WORTH) - 1)]
