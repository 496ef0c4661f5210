"""What each reroll bought."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import rolls_in
from edad.ledger.entries.events import RollRerolled
from edad.ledger.messages import Message
from edad.projections.narration.rolls import what_was_rerolled
from edad.projections.tables.queries import is_undone, seen, standing, within
from edad.projections.tables.schema import links, new_rolls
from edad.projections.view import View

# By whether the roll succeeded before and after.
_RESULTS: dict[tuple[bool | None, bool | None], str] = {
    (False, True): "turned",
    (False, False): "failed",
    (True, False): "spoiled",
    (True, True): "held",
}


class RerollResult(NamedTuple):
    """`result` is "changed" for a roll with nothing to beat, or none that the viewer knows of."""

    who: str
    result: str
    position: int
    # The stretch that holds its outcome.
    after: int
    upto: int


@dataclass(frozen=True)
class Reroll:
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


def reroll_results(
    view: View, after: int, upto: int, *conditions: ColumnElement[bool]
) -> list[RerollResult]:
    """Of the rerolls that stand."""
    made = (links.c.kind == "reroll", within(links, after, upto), *conditions)
    columns = links.c["entry", "position", "target", "roll", "who", "success"]
    rows = view.tables.rows(standing(view, links, *made).with_only_columns(*columns))
    if not rows:
        return []
    targets = select(links.c.target).where(*made).correlate(None)
    restatements = select(*links.c["entry", "target", "position", "stop"]).where(
        seen(view, links),
        links.c.kind == "restate",
        links.c.target.in_(targets),
        ~is_undone(view, links.c.entry),
    )
    # A reroll's outcome is its own, or that of the last correction before the next reroll.
    every = select(links.c.entry).where(seen(view, links), links.c.kind == "reroll")
    rerolling = {entry for (entry,) in view.tables.rows(every.where(links.c.start > after))}
    latest: dict[str, str] = {}
    outcomes: dict[str, tuple[str, int, int]] = {}
    for entry, target, position, stop in view.tables.rows(restatements.order_by(links.c.position)):
        if entry in rerolling:
            latest[target] = entry
        if target in latest:
            outcomes[latest[target]] = (entry, position, stop)
    successes, found = _successes(view, new_rolls.c.place.in_(targets)), []
    for entry, position, target, roll, who, before in rows:
        writer, first, last = outcomes[entry]
        result = _RESULTS.get((before, successes.get((writer, target, roll))), "changed")
        found.append(RerollResult(who, result, position, first, last))
    return found


def _successes(view: View, wanted: ColumnElement[bool]) -> dict[tuple[str, ...], bool | None]:
    """By the entry that wrote an outcome, the one whose it is, and the name of a roll in it."""
    query = select(*new_rolls.c["detail", "success", "entry", "place", "roll"])
    query = query.where(seen(view, new_rolls), wanted).order_by(new_rolls.c.position)
    found: dict[tuple[str, ...], bool | None] = {}
    first = None
    for detail, success, entry, place, roll in view.tables.rows(query):
        key = (entry, place, roll)
        if not detail:
            first = None if key in found else key
        if key == first and not (detail and success is None):
            found[key] = success
    return found


def told_rerolls(view: View, state: State, results: list[RerollResult]) -> list[Reroll]:
    """With their faces and words, from the events. `state` names the rollers."""
    return [_reroll(view, state, result) for result in results]


def _reroll(view: View, state: State, found: RerollResult) -> Reroll:
    record = view.record(found.position)
    event = record.event
    assert isinstance(event, RollRerolled)
    outcome = (r for r in view.records(found.after, found.upto) if r.replaces == event.target)
    rolls = rolls_in((r.audience, r.event) for r in outcome if r.kind.startswith("dice."))
    key = event.key
    roll = next((roll for roll in rolls if roll.key == key), None)
    name = state.character(event.by).name
    what = what_was_rerolled(roll, event.purpose, view.system)
    return Reroll(
        record.entry,
        event.by,
        name,
        Message(event.power, who=name, what=what),
        event.target,
        what,
        before=list(event.before),
        after=[die.face for die in roll.dice] if roll else [],
        result=found.result,
    )
