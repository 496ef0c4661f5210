"""A fight step by step. Each frame is what `fight show` gave at the time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import select

from edad.ledger.core.audience import GM
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import STRIKING
from edad.ledger.messages import Joined, Message, render
from edad.ledger.store.record import Record
from edad.projections.fights.choices import LaterMoves, shows_a_change
from edad.projections.fights.frames import Frame, frame_of, moves_of
from edad.projections.fights.revealed import with_hit_points
from edad.projections.story.chapters import Chapter
from edad.projections.story.log import Log, LogEntry
from edad.projections.tables.queries import seen
from edad.projections.tables.schema import links
from edad.projections.view import View


@dataclass(frozen=True)
class Step:
    told: LogEntry
    frame: Frame
    # What a later correction made of it.
    corrected: Message | None = None

    def to_json(self) -> dict[str, object]:
        told = self.told
        return {
            "entry": told.entry,
            "text": Joined(told.lines, "\n"),
            "undone": told.undone,
            "amended_by": told.amended_by,
            "corrected": self.corrected,
            **self.frame.to_json(),
        }


def _holds(state: State, fight: Chapter) -> bool:
    return state.fight is not None and state.fight.number == fight.number


def replay(view: View, fight: Chapter) -> list[Step]:
    """Its entries, their corrections, and whatever else changed what the fight looked like."""
    log, steps = Log(view), list[Step]()
    ids: set[str] = set()
    moves = LaterMoves(
        lambda: ((records[-1].position, s) for records, s in view.walk(fight.after, fight.upto))
    )
    for records, state in view.walk(fight.after, fight.upto):
        if not _holds(state, fight):
            continue
        told = log.tell(records, now=state)
        frame = frame_of(state, partial(moves.at, records[-1].position))
        events = [event for _, event in told.narrator.events]
        concerns = any(e.of_fight or vars(e).get("target") in ids for e in events)
        changes = (record.event for record in records if record.changes_state)
        if concerns or not steps or shows_a_change(frame, steps[-1].frame, changes):
            steps.append(Step(told, frame))
            ids.add(told.entry)
    if until := min(fight.upto, log.revealed.hit_points_until(fight)):
        _add_hit_points(steps, view.as_seen_by(GM).walk(fight.after, until))
    steps += _later_corrections(view, fight, log, ids)
    log.link([step.told for step in steps])
    _add_corrected(view, log, steps)
    return steps


def _add_corrected(view: View, log: Log, steps: list[Step]) -> None:
    """Puts each corrected outcome beside the step that last told it: its own, or a reroll's."""
    places: dict[str, int] = {step.told.entry: place for place, step in enumerate(steps)}
    for told in [step.told for step in steps if not step.told.undone]:
        rerolls, restated = told.links.get("reroll", []), told.links.get("restate", [])
        if not restated or (by := restated[-1]) in rerolls:
            continue
        _, first, last = view.locate(by)
        place = places.get(rerolls[-1] if rerolls else told.entry, places[told.entry])
        old, new = (
            [record for record in records if record.place == told.entry]
            for records in (steps[place].told.records, view.records(first - 1, last))
        )
        if old and new and len({render(log.tell(one).lines, "en") for one in (old, new)}) > 1:
            then = view.fresh_state(told.records[-1].position, known=view.position)
            text = Joined(log.tell(new, now=then).lines)
            corrected = Message("told.entry.corrected", entry=by, text=text)
            steps[place] = replace(steps[place], corrected=corrected)


def _add_hit_points(steps: list[Step], gm_walk: Iterable[tuple[list[Record], State]]) -> None:
    places = {step.told.entry: place for place, step in enumerate(steps)}
    for records, state in gm_walk:
        if (place := places.get(records[0].entry)) is not None:
            steps[place] = replace(steps[place], frame=with_hit_points(steps[place].frame, state))


def _later_corrections(view: View, fight: Chapter, log: Log, ids: set[str]) -> list[Step]:
    """Each shows the fight's end as it has been known since."""
    steps = []
    later = select(links).where(seen(view, links), links.c.position > fight.upto)
    later = later.where(links.c.kind.not_in(("reveal", "open")))
    opened = log.revealed.hit_points_until(fight) >= fight.upto
    targets = set(ids)
    while targets:
        found = view.tables.rows(later.where(links.c.target.in_(targets)))
        rows = {row.entry: row for row in found if row.entry not in ids}
        ids, targets = ids | set(rows), set(rows)
        for row in rows.values():
            state = view.fresh_state(fight.upto, known=row.stop)
            records = list(view.records(row.start - 1, row.stop))
            strikes = any(record.kind in STRIKING for record in records)
            # The balances at the fight's end are wrong for an entry that was carried after it.
            strikes = strikes and all(record.place in ids for record in records)
            frame = frame_of(state, partial(moves_of, state))
            if opened:
                frame = with_hit_points(
                    frame, view.as_seen_by(GM).fresh_state(fight.upto, row.stop)
                )
            steps.append(Step(log.tell(records, now=state if strikes else None), frame))
    return sorted(steps, key=lambda step: step.told.records[0].position)
