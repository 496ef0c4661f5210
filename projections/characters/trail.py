"""Which entries made each fact of a sheet what it is.

The character's events that still stand are folded one at a time, and the sheet is compared before
and after each. So no event needs to be known here, and a rule system's own count too.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from edad.ledger.core.event import Event
from edad.ledger.core.figures import Fact
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.events import ReasonGiven
from edad.ledger.entries.history import events_in
from edad.ledger.fights.events import ActionResolved
from edad.ledger.store.record import Record
from edad.projections.view import View


@dataclass(frozen=True)
class Change:
    """What the record at `index` in an entry did to a fact. One that is absent is None."""

    records: list[Record]
    index: int
    before: object
    after: object

    @property
    def entry(self) -> str:
        return self.records[self.index].entry

    @property
    def event(self) -> Event:
        return self.records[self.index].event

    @property
    def reason(self) -> str | None:
        return next((given.reason for given in events_in(self.records, ReasonGiven)), None)

    @property
    def dealer(self) -> CharacterId | None:
        """Whoever has just rolled the amount or, with no roll, whose action is resolving."""
        victim = getattr(self.event, "who", None)
        for event in (record.event for record in reversed(self.records[: self.index])):
            if isinstance(event, ActionResolved) or type(event) is type(self.event):
                break
            if isinstance(event, Rolled) and event.against == victim and not event.for_success:
                return event.by
        resolved = events_in(self.records[self.index :], ActionResolved)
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
        "karma": {"": c.karma} if c.karma else {},
        "goods": {**c.goods},
        "providence": {cult: pool.total for cult, pool in c.pools.items() if pool.total},
        "option": {**state.options},
        "rule": {**state.rules},
    }
    return {(kind, key): value for kind, table in tables.items() for key, value in table.items()}


def trail_of(view: View, character: Character) -> Trail:
    who = character.id
    kinds = ("character.", "karma.moved", "providence.", "story.option", f"{view.system.id}.")
    trail, state = Trail(), State(system=view.state.system)
    before: dict[Fact, object] = {}
    for records in view.standing():
        for index, record in enumerate(records):
            if not (record.kind.startswith(kinds) and record.changes_state):
                continue
            if (cited := record.cited) and who not in cited:
                continue
            record.event.apply(state)
            if not trail.created and state.find(who):
                trail.created = record.entry
            after = _facts(state, who)
            for fact in {**before, **after}:
                if (old := before.get(fact)) != (new := after.get(fact)):
                    trail.changes[fact].append(Change(records, index, old, new))
            before = after
    return trail
