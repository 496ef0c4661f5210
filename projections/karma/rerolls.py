"""What each reroll bought."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import rolls_in
from edad.ledger.entries.events import RollRerolled
from edad.ledger.messages import Message
from edad.projections.narration.rolls import what_for
from edad.projections.tables.queries import is_undone, seen, standing
from edad.projections.tables.schema import links
from edad.projections.view import View

# By whether the roll succeeded before and after.
_RESULTS: dict[tuple[bool | None, bool | None], str] = {
    (False, True): "turned",
    (False, False): "failed",
    (True, False): "spoiled",
    (True, True): "held",
}


@dataclass(frozen=True)
class Reroll:
    """`result` is "changed" for a roll with nothing to beat, or none that the viewer knows of."""

    entry: EntryId
    who: str
    name: str
    text: Message
    target: EntryId
    what: object
    before: list[int]
    after: list[int]
    result: str

    @property
    def summary(self) -> Message:
        """What it was for, and what came of it."""
        return Message(
            "review.rerolls.summary",
            what=self.what,
            entry=self.target,
            before=self.before,
            after=self.after or "?",
            result=Message(f"review.rerolls.{self.result}"),
        )

    def to_json(self) -> dict[str, object]:
        shown = {key: vars(self)[key] for key in ("entry", "text", "before", "after", "result")}
        return {"by": self.name, **shown}


def rerolls_within(
    view: View, after: int, upto: int, state: State, *conditions: ColumnElement[bool]
) -> list[Reroll]:
    """Those that stand. `state` names the rollers."""
    within = (links.c.kind == "reroll", links.c.start.between(after + 1, upto))
    rows = view.tables.rows(standing(view, links, *within, *conditions))
    if not rows:
        return []
    restatements = select(links).where(
        seen(view, links),
        links.c.kind == "restate",
        links.c.target.in_(select(links.c.target).where(*within).correlate(None)),
        ~is_undone(view, links.c.entry),
    )
    # A reroll's outcome is its own, or that of the last correction before the next reroll.
    every = select(links).where(seen(view, links), links.c.kind == "reroll")
    rerolling = {row.entry for row in view.tables.rows(every.where(links.c.start > after))}
    latest: dict[str, str] = {}
    outcomes: dict[str, tuple[int, int]] = {}
    for row in view.tables.rows(restatements.order_by(links.c.position)):
        if row.entry in rerolling:
            latest[row.target] = row.entry
        if row.target in latest:
            outcomes[latest[row.target]] = (row.position, row.stop)
    return [_reroll(view, state, row.position, *outcomes[row.entry]) for row in rows]


def _reroll(view: View, state: State, position: int, after: int, upto: int) -> Reroll:
    record = view.record(position)
    event = record.event
    assert isinstance(event, RollRerolled)
    outcome = (r for r in view.records(after, upto) if r.replaces == event.target)
    rolls = rolls_in((r.audience, r.event) for r in outcome if r.kind.startswith("dice."))
    key = event.key
    roll = next((roll for roll in rolls if roll.key == key), None)
    name = state.character(event.by).name
    what = what_for(roll, view.system) if roll else view.system.words.purpose_name(event.purpose)
    return Reroll(
        record.entry,
        event.by,
        name,
        Message(event.power, who=name, what=what),
        event.target,
        what,
        before=list(event.before),
        after=[die.face for die in roll.dice] if roll else [],
        result=_RESULTS.get((event.had_succeeded, roll.success if roll else None), "changed"),
    )
