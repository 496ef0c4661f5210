"""Lists and dates as they are read aloud."""

import datetime
import re
from collections.abc import Iterable

from edad.ledger.messages import Message
from edad.projections.narration.narrator import sentence

_NUMBERED = re.compile(r"(.+?) ?[0-9]+")
_STOPS = tuple(".!?…")


def listed(parts: Iterable[object]) -> object:
    """As in "A, B and C"."""
    *first, last = parts
    return Message("recap.and", first=first, last=last) if first else last


def listed_names(names: Iterable[str]) -> object:
    """Gobelin1, Gobelin2 and Gobelin3 are named once."""
    batches: dict[str, list[str]] = {}
    for name in names:
        numbered = _NUMBERED.fullmatch(name)
        batches.setdefault(numbered[1] if numbered else name, []).append(name)
    return listed(
        Message("recap.several", name=stem, count=len(batch)) if batch[1:] else batch[0]
        for stem, batch in batches.items()
    )


def spoken_date(date: datetime.date) -> Message:
    day = Message("recap.first-day") if date.day == 1 else date.day
    return Message(
        "recap.date", day=day, month=Message(f"recap.month.{date.month}"), year=date.year
    )


def closed(text: str) -> object:
    """Users' text as a sentence, with a full stop unless it has its own."""
    return text if text.endswith(_STOPS) else sentence(text)


def with_reason(text: object, reason: str | None = None) -> object:
    """A reason may be any kind of phrase, so it goes after a colon."""
    if reason is None:
        return sentence(text)
    return Message("told.labelled", label=text, text=closed(reason))
