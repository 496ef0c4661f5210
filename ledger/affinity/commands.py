from edad.ledger.affinity.events import AffinityShifted, FactorSet, GrudgeSet
from edad.ledger.affinity.slips import is_faith, warn_if_close, warn_if_other_faith
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label, normalise
from edad.ledger.core.numbers import whole
from edad.ledger.refusal import Refusal

_USUAL_SCORE = 2


class _OnFactor(Command):
    states_reason = True
    who: str
    factor: str
    value: str


class SetFactor(_OnFactor):
    """With no score, the one already written stays."""

    stored_as = "affinity.set-factor.v1"
    score: int | None = None

    def decide(self, d: Decision) -> None:
        factor, value = clean_label(self.factor), clean_label(self.value)
        if self.score is not None and abs(whole(self.score, "SCORE")) > _USUAL_SCORE:
            d.warn("affinity.unusual-score", score=self.score)
        warn_if_close(d, factor, value, d.sheets(self.who))
        for character in d.sheets(self.who):
            written = character.temper.factors.get(normalise(factor))
            score = self.score if self.score is not None else written.score if written else 0
            reason = None if self.reason is None else d.reason
            d.emit(
                FactorSet(who=character.id, factor=factor, value=value, score=score, reason=reason),
                character.audience,
            )
            if is_faith(factor):
                warn_if_other_faith(d, character)


class SetGrudge(_OnFactor):
    stored_as = "affinity.set-grudge.v1"
    times: int

    def decide(self, d: Decision) -> None:
        factor, value = clean_label(self.factor), clean_label(self.value)
        times = whole(self.times, "TIMES", 0, 100)
        warn_if_close(d, factor, value, ())
        for character in d.sheets(self.who):
            written = character.temper.factors.get(normalise(factor))
            if not (written and written.score):
                d.warn("affinity.idle-grudge", name=character.name, factor=factor)
            reason = None if self.reason is None else d.reason
            d.emit(
                GrudgeSet(who=character.id, factor=factor, value=value, times=times, reason=reason),
                character.audience,
            )


class ShiftAffinity(Command):
    stored_as = "affinity.shift.v1"
    states_reason = True
    who: str
    toward: str
    amount: int

    def decide(self, d: Decision) -> None:
        if not whole(self.amount, "N"):
            raise Refusal("input.zero")
        for a in d.actors(self.who):
            for b in d.characters(self.toward):
                if b.role == "model":
                    raise Refusal("character.model-never-plays", name=b.name)
                if a is not b:
                    shift = AffinityShifted(
                        who=a.id, toward=b.id, amount=self.amount, reason=d.reason
                    )
                    d.emit(shift, a.audience)
        if not d.events:
            raise Refusal("affinity.oneself")
