"""The numbers that the GM has revealed, put back among the events that a player sees.

This is the one place where a player's view reads events of the GM's. It goes by kind, so that
karma, providence, notes and whatever else a fight's entries may hold stay out.
"""

from functools import cached_property

from sqlalchemy import select

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.health.events import WOUND_KINDS
from edad.ledger.store.record import Record
from edad.projections.narration.narrator import NarratedEvents, narrated_events
from edad.projections.story.chapters import Chapter
from edad.projections.tables.queries import is_undone, seen
from edad.projections.tables.schema import links
from edad.projections.view import View


def _is_number(event: Event) -> bool:
    if kind_of(event) == "dice.detailed":
        # An outcome that the GM chose to keep secret is more than a number.
        return vars(event)["success"] is None
    return kind_of(event) in WOUND_KINDS


class Revealed:
    def __init__(self, view: View) -> None:
        self._view = view

    def opens(self, records: list[Record]) -> bool:
        """Whether they are of a revealed fight, or of a blow that was revealed by itself."""
        return any(
            record.place in self._of_fights
            or (record.place in self._alone and record.event.of_fight)
            for record in records
        )

    def opens_any(self) -> bool:
        return bool(self._of_fights or self._alone)

    def events(self, records: list[Record]) -> NarratedEvents:
        """Those of the viewer's records of one entry, and its numbers if they are revealed."""
        view = self._view
        if not self.opens(records):
            return narrated_events(records)
        _, first, last = view.locate(records[0].entry, near=records[0].position)
        places = {record.place for record in records if self.opens([record])}
        # Of a correction, the outcome of one entry may be asked for alone.
        asked = {record.place for record in records}
        whole = (r for r in view.as_seen_by(GM).records(first - 1, last) if r.place in asked)
        return [
            event
            for record in whole
            for event in self.shown(narrated_events([record]), opened=record.place in places)
        ]

    def shown(self, events: NarratedEvents, *, opened: bool) -> NarratedEvents:
        """What the viewer may see of the GM's events."""
        return [
            (audience if self._view.sees(audience) else TABLE, event)
            for audience, event in events
            if self._view.sees(audience) or (opened and _is_number(event))
        ]

    def hit_points_until(self, fight: Chapter) -> int:
        """The position up to which the viewer may know the hit points of a fight's NPCs."""
        return self._of_fights.get(fight.entry, 0)

    @cached_property
    def _of_fights(self) -> dict[str, int]:
        return self._linked("open")

    @cached_property
    def _alone(self) -> dict[str, int]:
        return self._linked("reveal")

    def _linked(self, kind: str) -> dict[str, int]:
        """Each entry, with the position of the latest reveal of it that stands."""
        if (view := self._view).viewer == GM:
            return {}
        query = select(links.c.target, links.c.position).where(
            seen(view, links), links.c.kind == kind, ~is_undone(view, links.c.entry)
        )
        return {row.target: row.position for row in view.tables.rows(query.order_by("position"))}
