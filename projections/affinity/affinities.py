"""Who likes whom, and how that came about."""

from dataclasses import dataclass

from edad.ledger.affinity.score import AffinityTerm, affinity, affinity_terms
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.projections.characters.movements import Movement, movements_of
from edad.projections.story.log import Log, LogEntry
from edad.projections.view import View


@dataclass(frozen=True)
class Regard:
    """One character's affinity for another, term by term."""

    who: str
    toward: str
    score: int | None
    terms: list[AffinityTerm]


@dataclass(frozen=True)
class Regards:
    """`scores` is by the name of who feels, then of whom it is felt for."""

    circle: list[str]
    scores: dict[str, dict[str, int | None]]


@dataclass(frozen=True)
class Milestone:
    """A factor, a grudge or a shift, with the entry that tells it."""

    movement: Movement
    toward: str | None
    told: LogEntry

    def to_json(self) -> dict[str, object]:
        movement = self.movement
        return {
            "entry": movement.entry,
            "kind": movement.kind,
            "toward": self.toward,
            "amount": movement.amount,
            "reason": movement.reason,
            "text": self.told.lines[0],
        }


def known_affinity(state: State, a: Character, b: Character) -> int | None:
    """None when it rests on the sheet of an NPC, which a player cannot read."""
    return affinity(state, a, b) if a.known and b.known else None


def regard(state: State, a: Character, b: Character) -> Regard:
    terms = [term for term in affinity_terms(state, a, b) if b.known or term.kind == "shifts"]
    return Regard(a.name, b.name, known_affinity(state, a, b), terms)


def regards(state: State, only: Character | None = None) -> Regards:
    circle = _circle(state)
    scores = {
        a.name: {b.name: known_affinity(state, a, b) for b in circle if b is not a}
        for a in ([only] if only else circle)
        if a.known
    }
    return Regards([character.name for character in circle], scores)


def _circle(state: State) -> list[Character]:
    """The party, and the NPCs in play who have feelings or are the object of some."""
    regarded = {who for character in state.on_stage() for who in character.temper.shifts}
    return [
        c
        for c in state.on_stage()
        if c.status == "active"
        and c.role != "model"
        and (c.role == "pc" or c.temper.factors or c.temper.shifts or c.id in regarded)
    ]


def history(view: View, a: Character, b: Character | None) -> list[Milestone]:
    """A's factors, grudges and shifts; toward B, only the shifts that concern B."""
    log = Log(view)
    return [
        Milestone(
            change,
            view.state.character(change.subject).name if change.subject else None,
            log.tell([view.record(change.position)]),
        )
        for change in movements_of(view, a, "affinity")
        if b is None or change.subject in (None, b.id)
    ]
