"""The headings of an account: one for each adventure, session and fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from edad.ledger.messages import Message
from edad.projections.narration.story import chapter_title
from edad.projections.story.chapters import Chapter
from edad.projections.story.log import LogEntry

# From the widest, each with the events that open and close one.
_CHAPTERS = {
    "adventure": ("story.adventure-started", "story.adventure-ended"),
    "session": ("story.session-started", "story.session-ended"),
    "fight": ("fight.started", "fight.ended"),
}


@dataclass(frozen=True)
class Heading:
    level: int
    text: object
    # Names the place in a page, as `session-3`.
    anchor: str = ""


class Turn(NamedTuple):
    """The chapters that an entry opens, each with its number and name, and those that it closes."""

    opened: list[tuple[str, int, str | None]]
    closed: list[str]


def turn_of(entry: LogEntry) -> Turn | None:
    turn, all_of = Turn([], []), entry.narrator.all_of
    for word, (start, end) in _CHAPTERS.items():
        for event in all_of(start):
            name = vars(event).get("name") or vars(event).get("title")
            turn.opened.append((word, event.number, name))
        if all_of(end):
            turn.closed.append(word)
    return turn if any(turn) and not (entry.undone or entry.is_of("correction")) else None


class Headings:
    """Gives the headings that go before each entry, each one level under those still open."""

    def __init__(self, chapter: Chapter | None) -> None:
        self._own = chapter and (chapter.kind, chapter.number)
        self._open: set[str] = set()
        self._fight_ended = False

    def before(self, turn: Turn | None) -> list[Heading]:
        headings = list(self._opened_by(turn)) if turn else []
        if self._fight_ended and not headings:
            headings = [Heading(self._level("fight"), Message("export.after-fight"))]
        closed = turn.closed if turn else []
        self._open.difference_update(closed)
        self._fight_ended = "fight" in closed
        return headings

    def _opened_by(self, turn: Turn) -> Iterator[Heading]:
        for word, number, name in turn.opened:
            if (word, number) != self._own:
                self._open.add(word)
                title = chapter_title(word, number, name)
                yield Heading(self._level(word), title, f"{word}-{number}")

    def _level(self, word: str) -> int:
        words = list(_CHAPTERS)
        return 3 + len(self._open.intersection(words[: words.index(word)]))
