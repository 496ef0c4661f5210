"""Who likes whom, and how that came about."""

from edad.ledger.affinity.score import AffinityTerm, affinity, affinity_terms
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.projections.karma.statements import Movement, statement
from edad.projections.story.log import Log, LogEntry
from edad.projections.view import View


def known_affinity(state: State, a: Character, b: Character) -> int | None:
    """None when it rests on the sheet of an NPC, which a player cannot read."""
    return affinity(state, a, b) if a.known and b.known else None


def known_terms(state: State, a: Character, b: Character) -> list[AffinityTerm]:
    terms = affinity_terms(state, a, b)
    return terms if b.known else [term for term in terms if term.kind == "shifts"]


def circle(state: State) -> list[Character]:
    """The party, and the NPCs in play who have feelings or are the object of some."""
    regarded = {who for character in state.on_stage() for who in character.temper.shifts}
    return [
        c
        for c in state.on_stage()
        if c.status == "active"
        and c.role != "model"
        and (c.role == "pc" or c.temper.factors or c.temper.shifts or c.id in regarded)
    ]


def history(view: View, a: Character, b: Character | None) -> list[tuple[Movement, LogEntry]]:
    """A's factors, grudges and shifts; toward B, only the shifts that concern B."""
    log = Log(view)
    return [
        (change, log.tell([view.record(change.position)]))
        for change in statement(view, a, "affinity")
        if b is None or change.subject in (None, b.id)
    ]
