"""Loot, and the friendships that moved."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from edad.ledger.affinity.events import AffinityShifted
from edad.ledger.core.audience import Audience
from edad.ledger.core.state.characters import PURSE
from edad.ledger.messages import Joined, Message
from edad.projections.narration.belongings import so_many
from edad.projections.narration.narrator import Narrator, marked
from edad.projections.story.passages import Passage
from edad.projections.story.prose import listed, with_reason


class _Item(NamedTuple):
    """One item is told by its name alone, where goods always have their amount."""

    name: object


def _counted(thing: _Item | str, amount: int) -> object:
    if isinstance(thing, _Item):
        return Joined([amount, thing.name]) if amount > 1 else thing.name
    return so_many(amount, thing)


@dataclass
class Gains:
    """What is summed over a session, and told at its end. Characters go by their names."""

    goods: defaultdict[object, Counter[_Item | str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    shifts: dict[tuple[str, str, Audience], list[AffinityShifted]] = field(default_factory=dict)

    def count(self, t: Narrator, heroes: Container[str]) -> None:
        """A new character's kit is no loot, and nor is what one of the party hands to another."""
        handed = t.all_of("character.goods-handed-over")
        if t.all_of("character.added") or any(event.giver in heroes for event in handed):
            return
        moves = [(e.who, e.thing, e.amount) for e in t.all_of("character.goods-changed")]
        for event in handed:
            for item in (_Item(t.system.words.name("item", item)) for item in event.items):
                moves += [(event.giver, item, -1), *((who, item, 1) for who in event.receivers)]
        for who, thing, amount in moves:
            if who == PURSE or who in heroes:
                holder = Message("recap.party") if who == PURSE else t.name(who)
                self.goods[holder][thing] += amount

    def passages(self) -> Iterator[Passage]:
        if bonds := list(self._bonds()):
            yield Passage("bonds", Joined(bonds), Message("recap.lead.bonds"))
        shares: dict[tuple[tuple[_Item | str, int], ...], list[object]] = {}
        for who, things in self.goods.items():
            if gained := tuple((+things).items()):
                shares.setdefault(gained, []).append(who)
        loot = [
            Message(
                "recap.loot",
                who=listed(names),
                count=len(names),
                things=listed(_counted(thing, n) for thing, n in gained),
            )
            for gained, names in shares.items()
        ]
        if loot:
            yield Passage("loot", Joined(loot), Message("recap.lead.loot"))

    def _bonds(self) -> Iterator[object]:
        for (who, toward, audience), shifts in self.shifts.items():
            if moved := sum(shift.amount for shift in shifts):
                key = "recap.closer" if moved > 0 else "recap.further"
                why = max(shifts, key=lambda shift: shift.amount * moved).reason
                yield marked(with_reason(Message(key, who=who, whom=toward), why), audience)
