"""The choices at each step of a replay, worked out only if needed.

In a crowded fight they take many times longer than the rest of a frame.
"""

from collections.abc import Callable, Iterable, Iterator

from edad.ledger.characters.ammunition import is_ammunition
from edad.ledger.characters.belonging_events import GoodsChanged
from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.state.campaign import State
from edad.projections.fights.frames import Frame, Move, moves_of

# How the kinds begin of the events that change nothing that a fight's rules read.
_BESIDE_THE_FIGHT = (
    *("karma.", "providence.", "affinity.", "dice.", "encounter."),
    *("story.note", "story.thread", "story.session"),
)


class LaterMoves:
    """What could be done at each step of a fight, from a second walk that goes as far as asked."""

    def __init__(self, walk: Callable[[], Iterator[tuple[int, State]]]) -> None:
        self._walk = walk
        self._rest: Iterator[tuple[int, State]] = iter(())
        self._reached: tuple[int, State] | None = None

    def at(self, step: int) -> list[Move]:
        if self._reached is None or self._reached[0] > step:
            self._rest = self._walk()
            self._reached = next(self._rest)
        while self._reached[0] < step:
            self._reached = next(self._rest)
        return moves_of(self._reached[1])


def shows_a_change(frame: Frame, earlier: Frame, events: Iterable[Event]) -> bool:
    """`events` led to `frame`. Some, such as a weapon handed over, show only in the choices."""
    return frame != earlier or (
        any(map(_bears_on_choices, events)) and earlier.moves != frame.moves
    )


def _bears_on_choices(event: Event) -> bool:
    if isinstance(event, GoodsChanged):
        return is_ammunition(event.thing)
    changes_state = type(event).apply is not Event.apply
    return changes_state and not kind_of(event).startswith(_BESIDE_THE_FIGHT)
