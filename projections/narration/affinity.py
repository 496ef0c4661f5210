from edad.ledger.affinity.events import AffinityShifted, FactorSet, GrudgeSet
from edad.ledger.affinity.score import affinity
from edad.projections.narration.context import is_batch_twin, is_new, with_balance
from edad.projections.narration.narrator import Narrator, aside, narrates, sentence


@narrates("affinity.factor-set")
def _factor(t: Narrator, event: FactorSet) -> object:
    if is_batch_twin(t, event.who):
        return None
    describes = is_new(t, event.who) and not event.score
    key = "told.affinity.described" if describes else "told.affinity.factor"
    return sentence(aside(t.message(key, event), event.reason))


@narrates("affinity.grudge-set")
def _grudge(t: Narrator, event: GrudgeSet) -> object:
    if is_batch_twin(t, event.who):
        return None
    return sentence(aside(t.message("told.affinity.grudge", event), event.reason))


@narrates("affinity.shifted")
def _shift(t: Narrator, event: AffinityShifted) -> object:
    now = None
    if t.now and (toward := t.now.character(event.toward)).known:
        now = affinity(t.now, t.now.character(event.who), toward)
    return sentence(aside(with_balance(t.message("told.affinity.shift", event), now), event.reason))
