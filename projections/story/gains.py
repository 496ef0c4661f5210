"""Loot, and the friendships that moved."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from edad.ledger.affinity.events import AffinityShifted
from edad.ledger.core.audience import Audience
from edad.ledger.messages import Joined, Message
from edad.projections.story.passages import Passage, marked
from edad.projections.story.prose import listed, with_reason


@dataclass
class Gains:
    """What is summed over a session, and told at its end. Characters go by their names."""

    goods: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    shifts: dict[tuple[str, str, Audience], list[AffinityShifted]] = field(default_factory=dict)

    def passages(self) -> Iterator[Passage]:
        if bonds := list(self._bonds()):
            yield Passage("bonds", Joined(bonds), Message("recap.lead.bonds"))
        shares: dict[tuple[tuple[str, int], ...], list[str]] = {}
        for who, things in self.goods.items():
            if gained := tuple((+things).items()):
                shares.setdefault(gained, []).append(who)
        loot = [
            Message(
                "recap.loot",
                who=listed(names),
                count=len(names),
                things=listed(Joined([n, thing]) if n > 1 else thing for thing, n in gained),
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
