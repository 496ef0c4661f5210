"""A's affinity for B, which is not B's for A."""

from typing import Literal, NamedTuple

from edad.ledger.affinity.factors import grudges_against, written
from edad.ledger.core.names import normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import load_system


class AffinityTerm(NamedTuple):
    kind: Literal["same", "different", "aura", "shifts"]
    amount: int
    factor: str | None = None
    times: int = 1


def affinity_terms(state: State, a: Character, b: Character) -> list[AffinityTerm]:
    terms = []
    for factor in a.temper.factors.values():
        other = written(b.temper, factor.name)
        grudges = grudges_against(a.temper, factor.name, other.value) if other else []
        times = grudges[0].times if grudges else 1
        same = other is not None and normalise(other.value) == normalise(factor.value)
        amount = (factor.score if same else -factor.score) * times
        terms.append(AffinityTerm("same" if same else "different", amount, factor.name, times))
    terms.append(AffinityTerm("aura", load_system(state.system).sheets.bonus(b, "aur")))
    if b.id in a.temper.shifts:
        terms.append(AffinityTerm("shifts", a.temper.shifts[b.id]))
    return terms


def affinity(state: State, a: Character, b: Character) -> int:
    return sum(term.amount for term in affinity_terms(state, a, b))
