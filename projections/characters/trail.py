"""Which entries made each fact of a sheet what it is.

The character's events that still stand are folded one at a time, and the sheet is compared before
and after each. So a rule system's own events count too.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from sqlalchemy import ColumnElement, false, tuple_

from edad.ledger.core.event import Event
from edad.ledger.core.figures import Fact
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.events import IMPORTED_ROLL, ReasonGiven
from edad.ledger.entries.history import events_in
from edad.ledger.fights.events import ActionResolved
from edad.ledger.store.record import Record
from edad.projections.tables.changes import ANY_FACT, NO_ONE
from edad.projections.tables.queries import outcome_of, standing
from edad.projections.tables.schema import changes
from edad.projections.view import View

_PAGE = 100


@dataclass(frozen=True)
class Change:
    """What a record did to a fact. One that is absent is None."""

    record: Record
    # The outcome that it is part of.
    records: list[Record]
    before: object
    after: object

    @property
    def entry(self) -> str:
        return self.record.entry

    @property
    def event(self) -> Event:
        return self.record.event

    @property
    def reason(self) -> str | None:
        return next((given.reason for given in events_in(self.records, ReasonGiven)), None)

    @property
    def dealer(self) -> CharacterId | None:
        """Whoever has just rolled the amount or, with no roll, whose action is resolving."""
        victim, index = getattr(self.event, "who", None), self.records.index(self.record)
        for event in (record.event for record in reversed(self.records[:index])):
            if isinstance(event, ActionResolved) or type(event) is type(self.event):
                break
            if isinstance(event, Rolled) and event.against == victim and not event.for_success:
                return event.by
        resolved = events_in(self.records[index:], ActionResolved)
        return next((event.actor for event in resolved if not event.lost), None)


@dataclass
class Trail:
    created: str = ""
    changes: dict[Fact, list[Change]] = field(default_factory=lambda: defaultdict(list))


def _facts(state: State, who: CharacterId) -> dict[Fact, object]:
    c = state.character(who)
    tables: dict[str, dict[str, object]] = {
        "stat": {**c.stats},
        "rank": {**c.ranks},
        "feat": {**Counter(c.feats)},
        "item": {id: (item.kind, {**item.traits}) for id, item in c.items.items()},
        "wear": {id: item.wear for id, item in c.items.items() if item.wear},
        "wounds": {"": c.wounds} if c.wounds else {},
        "goods": {**c.goods},
        "providence": {cult: pool.total for cult, pool in c.pools.items() if pool.total},
        "option": {**state.options},
        "rule": {**state.rules},
    }
    return {(kind, key): value for kind, table in tables.items() for key, value in table.items()}


def trail_of(view: View, character: Character, kinds: Collection[str]) -> Trail:
    """It is whole for the facts of these kinds, but for the wounds that have fully healed."""
    who = character.id
    wanted: ColumnElement[bool] = changes.c.fact.in_({ANY_FACT, *kinds} - {"wounds"})
    if "wounds" in kinds:
        wanted |= (changes.c.fact == "wounds") & _since_unhurt(view, character)
    trail, state = Trail(), State(system=view.state.system)
    before: dict[Fact, object] = {}
    for record, outcome in _records(view, changes.c.who.in_((who, NO_ONE)), wanted):
        record.event.apply(state)
        if not trail.created and state.find(who):
            trail.created = record.entry
        after = _facts(state, who)
        for fact in {**before, **after}:
            if (old := before.get(fact)) != (new := after.get(fact)):
                trail.changes[fact].append(Change(record, outcome, old, new))
        before = after
    return trail


def _since_unhurt(view: View, character: Character) -> ColumnElement[bool]:
    """Takes blows and healing back from today's wounds, until there are none."""
    own = standing(view, changes, changes.c.who == character.id, changes.c.fact == "wounds")
    latest = own.order_by(None).order_by(changes.c.start.desc(), changes.c.position.desc())
    wounds, taken = character.wounds, 0
    while wounds > 0 and (rows := view.tables.rows(latest.offset(taken).limit(_PAGE))):
        taken += len(rows)
        for row in rows:
            if wounds > 0:
                wounds += vars(view.record(row.position).event)["amount"]
                oldest = (row.start, row.position)
    if not taken:
        return false()
    return tuple_(changes.c.start, changes.c.position) >= oldest


def _records(view: View, *conditions: ColumnElement[bool]) -> Iterator[tuple[Record, list[Record]]]:
    """Those of the rows that stand, each with the outcome that it is part of."""
    rows = view.tables.rows(standing(view, changes, *conditions))
    for _, group in groupby(rows, attrgetter("place")):
        own = list(group)
        outcome = [record for record in outcome_of(view, own[0]) if record.kind != IMPORTED_ROLL]
        positions = {row.position for row in own}
        yield from ((record, outcome) for record in outcome if record.position in positions)
