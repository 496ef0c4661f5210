from edad.ledger.affinity.events import AffinityShifted, FactorSet, GrudgeSet
from edad.ledger.affinity.factors import grudges_against, sense_of, written
from edad.ledger.affinity.slips import warn_if_close, warn_if_other_faith
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.lookup import not_model
from edad.ledger.core.names import clean_label, normalise
from edad.ledger.core.numbers import check_change, whole
from edad.ledger.core.state.characters import Character
from edad.ledger.refusal import Refusal

_USUAL_SCORE = 2


def set_factor(
    d: Decision,
    characters: list[Character],
    factor: str,
    value: str,
    score: int | None,
    reason: str | None = None,
) -> None:
    """With no score, the one already written stays."""
    factor, value = clean_label(factor), clean_label(value)
    if score is not None and abs(whole(score, "SCORE")) > _USUAL_SCORE:
        d.warn("affinity.unusual-score", score=score)
    warn_if_close(d, factor, value, characters)
    for character in characters:
        before = written(character.temper, factor)
        # Under another word, the same factor would count twice.
        name = before.name if before and normalise(before.name) != normalise(factor) else factor
        kept = score if score is not None else before.score if before else 0
        event = FactorSet(who=character.id, factor=name, value=value, score=kept, reason=reason)
        d.emit(event, character.audience)
        if sense_of(factor) == "faith":
            warn_if_other_faith(d, character)


class _OnFactor(Command):
    states_reason = True
    who: str
    factor: str
    value: str


class SetFactor(_OnFactor):
    stored_as = "affinity.set-factor.v1"
    score: int | None = None

    def decide(self, d: Decision) -> None:
        reason = None if self.reason is None else d.reason
        set_factor(d, d.sheets(self.who), self.factor, self.value, self.score, reason)


def _grudge_words(character: Character, factor: str, value: str) -> list[str]:
    """A grudge is replaced under each word that it has: "race" may have been written "people"."""
    held = (grudge.factor for grudge in grudges_against(character.temper, factor, value))
    return [factor if normalise(word) == normalise(factor) else word for word in held] or [factor]


class SetGrudge(_OnFactor):
    stored_as = "affinity.set-grudge.v1"
    times: int

    def decide(self, d: Decision) -> None:
        factor, value = clean_label(self.factor), clean_label(self.value)
        times = whole(self.times, "TIMES", 0, 100)
        reason = None if self.reason is None else d.reason
        warn_if_close(d, factor, value, ())
        for character in d.sheets(self.who):
            if not ((own := written(character.temper, factor)) and own.score):
                d.warn("affinity.idle-grudge", name=character.name, factor=factor)
            for name in _grudge_words(character, factor, value):
                grudge = GrudgeSet(
                    who=character.id, factor=name, value=value, times=times, reason=reason
                )
                d.emit(grudge, character.audience)


class ShiftAffinity(Command):
    stored_as = "affinity.shift.v1"
    states_reason = True
    who: str
    toward: str
    amount: int

    def decide(self, d: Decision) -> None:
        check_change(self.amount)
        for a in d.actors(self.who):
            for b in map(not_model, d.characters(self.toward)):
                if a is not b:
                    shift = AffinityShifted(
                        who=a.id, toward=b.id, amount=self.amount, reason=d.reason
                    )
                    d.emit(shift, a.audience)
        if not d.events:
            raise Refusal("affinity.oneself")
