"""Essence, which is kept from one fight to the next."""

from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State


def _add_to_spent(state: State, who: CharacterId, amount: int) -> None:
    stats = state.character(who).stats
    stats["essence-spent"] = max(0, int(stats.get("essence-spent", 0)) + amount)


class EssenceSpent(Event):
    stored_as = "percentile.essence-spent.v1"
    who: CharacterId
    amount: int

    def apply(self, state: State) -> None:
        _add_to_spent(state, self.who, self.amount)


class EssenceRegained(Event):
    """By the day's one regeneration."""

    stored_as = "percentile.essence-regained.v1"
    who: CharacterId
    amount: int

    def apply(self, state: State) -> None:
        _add_to_spent(state, self.who, -self.amount)
        state.character(self.who).marks["regenerated"] = state.day
