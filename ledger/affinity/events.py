from collections.abc import Iterator

from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.affinity import Factor, Grudge, Temper
from edad.ledger.core.state.campaign import State


class FactorSet(Event):
    stored_as = "affinity.factor-set.v1"
    who: CharacterId
    factor: str
    value: str
    score: int = 0
    reason: str | None = None

    def apply(self, state: State) -> None:
        factors = state.character(self.who).temper.factors
        factors[normalise(self.factor)] = Factor(self.factor, self.value, self.score)


class GrudgeSet(Event):
    """A grudge of ×1 is none."""

    stored_as = "affinity.grudge-set.v1"
    who: CharacterId
    factor: str
    value: str
    times: int
    reason: str | None = None

    def apply(self, state: State) -> None:
        temper = state.character(self.who).temper
        subject = (normalise(self.factor), normalise(self.value))
        temper.grudges = [
            g for g in temper.grudges if (normalise(g.factor), normalise(g.value)) != subject
        ]
        if self.times != 1:
            temper.grudges.append(Grudge(self.factor, self.value, self.times))


class AffinityShifted(Event):
    stored_as = "affinity.shifted.v1"
    who: CharacterId
    toward: CharacterId
    amount: int
    reason: str

    def apply(self, state: State) -> None:
        shifts = state.character(self.who).temper.shifts
        shifts[self.toward] = shifts.get(self.toward, 0) + self.amount


def temper_like(temper: Temper, who: CharacterId) -> Iterator[Event]:
    """Gives another character the same factors and grudges. Shifts are one's own story."""
    for factor in temper.factors.values():
        yield FactorSet(who=who, factor=factor.name, value=factor.value, score=factor.score)
    for grudge in temper.grudges:
        yield GrudgeSet(who=who, factor=grudge.factor, value=grudge.value, times=grudge.times)
