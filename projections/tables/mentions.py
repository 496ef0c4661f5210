"""Whom and what each event is about, for `recall`."""

import re
from collections.abc import Callable
from typing import Any

from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import normalise

_WORD = re.compile(r"[^\W\d]+|\d+")
# The characters whom an event concerns, and its words.
Mention = tuple[list[str], list[str | None]]


def words_of(*texts: str | None) -> str:
    """Each word between spaces, with no accent and no sign, so that LIKE can find whole words."""
    return f" {' '.join(_WORD.findall(normalise(' '.join(filter(None, texts)))))} "


def subject_key(subject: str) -> str:
    """PostgreSQL stores no null character."""
    return normalise(subject).replace("\0", "")


def _text(event: Any) -> Mention:
    fields = ("subject", "thread", "text", "name", "title", "reason", "old")
    who = [vars(event).get(field) for field in ("who", "toward")]
    return list(filter(None, who)), [vars(event).get(field) for field in fields]


def _test(event: Any) -> Mention:
    return [event.against] if event.against and event.purpose == "test" else [], []


MENTIONS: dict[str, Callable[[Any], Mention]] = {
    "dice.rolled": _test,
    "karma.moved": lambda event: _text(event) if event.kind == "bonus" else ([], []),
    **dict.fromkeys(
        (
            *("story.note-written", "story.note-filed", "story.thread-opened"),
            *("story.thread-closed", "story.adventure-started", "story.session-started"),
            *("fight.started", "fight.joined", "affinity.shifted", "providence.intervened"),
            *("character.retired", "character.returned", "character.renamed"),
        ),
        _text,
    ),
}


def mention_rows(event: Any) -> list[dict[str, Any]]:
    characters, texts = MENTIONS[kind := kind_of(event)](event)
    if not (characters or any(texts)):
        return []
    subject = event.subject if kind == "story.note-filed" else None
    row = {"kind": kind, "subject": subject and subject_key(subject), "words": words_of(*texts)}
    return [{"who": who, **row} for who in characters or [""]]
