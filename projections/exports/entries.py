"""The entries of an account, in words. Telling them is most of an export, so it is shared out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from edad.ledger.core.audience import Audience
from edad.ledger.entries.events import IMPORTED_ROLL
from edad.ledger.messages import Joined, Message, render
from edad.projections.exports.headings import Turn, turn_of
from edad.projections.story.log import Log, LogEntry
from edad.projections.view import View

_MEMORABLE = ("character.retired", "providence.intervened")
_HIT_POINTS = "character.hp-changed"
_TO_ACT = "fight.turn.to-act"


@dataclass(slots=True)
class Told:
    """Each line is its sentences, and each of those its text and the key that it came from."""

    entry: str
    sentences: list[list[tuple[str, str]]]
    marks: list[Message]
    undone: bool
    audience: Audience
    # Those of its events.
    kinds: set[str]

    @property
    def lines(self) -> list[str]:
        return [" ".join([text for text, _ in line]) for line in self.sentences]


class Step(NamedTuple):
    """An entry, with what decides its place in an account. A brief one may leave it untold."""

    position: int
    told: Told | None
    turn: Turn | None
    is_blow_by_blow: bool
    has_rolls: bool


@dataclass
class Wording:
    view: View
    language: str
    brief: bool

    def __reduce__(self) -> tuple[type["Wording"], tuple[object, ...]]:
        return Wording, (self.view, self.language, self.brief)

    @cached_property
    def _log(self) -> Log:
        return Log(self.view)

    def steps(self, stretch: tuple[int, int]) -> list[Step]:
        return [
            Step(
                entry.records[0].position,
                self.tidied(entry),
                turn_of(entry),
                self.brief and _is_a_blow_by_blow(entry),
                bool(entry.imported) and not entry.undone,
            )
            for entry in self._log.forward(*stretch)
        ]

    def rolls_of(self, step: Step) -> Iterator[tuple[int, Told]]:
        """Each with its position. An import may hold very many, so they are in no step."""
        entry = self.view.record(step.position).entry
        for record in takewhile(lambda r: r.entry == entry, self.view.records(step.position)):
            if record.kind == IMPORTED_ROLL:
                roll = self._log.tell([record])
                yield record.position, self._worded(roll, roll.lines)

    def tidied(self, entry: LogEntry) -> Told | None:
        """Without what mattered only at the table. A brief account may leave all of it out."""
        struck = entry.undone or "restate" in entry.links or entry.narrator.all_of("entry.undone")
        if self.brief and struck:
            return None
        changes = [event.amount for event in entry.narrator.all_of(_HIT_POINTS)]
        if self.brief and changes and not any(changes):
            return None
        lines = entry.lines
        if 0 in changes:
            kept = [r for r in entry.records if r.kind != _HIT_POINTS or vars(r.event)["amount"]]
            lines = self._log.tell(kept).lines if kept else []
        told = ([p for p in line.parts if getattr(p, "key", "") != _TO_ACT] for line in lines)
        return self._worded(entry, [Joined(parts) for parts in told if parts] or entry.lines)

    def _worded(self, entry: LogEntry, lines: list[Joined]) -> Told:
        sentences = [
            [(render(part, self.language), getattr(part, "key", "")) for part in line.parts]
            for line in lines
        ]
        return Told(
            entry.entry, sentences, entry.marks(), entry.undone, entry.audience, entry.kinds
        )


def _is_a_blow_by_blow(entry: LogEntry) -> bool:
    """What a brief account leaves out of a fight. Notes, deaths, karma and loot stay."""
    if any(entry.narrator.all_of(kind) for kind in _MEMORABLE):
        return False
    if any(entry.is_of(kind) for kind in ("note", "loot", "story", "affinity")):
        return False
    return entry.is_of("fight") or not (entry.is_of("karma") or entry.is_of("providence"))
