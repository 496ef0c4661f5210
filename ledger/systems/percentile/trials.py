"""Tests on a d100."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import clean_label, exact_word
from edad.ledger.core.parts.trials import Trial
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.systems.common.trials import (
    D20Trials,
    affinity_term,
    hidden_parts,
    settle_trial,
)
from edad.ledger.systems.percentile import sheet


class PercentileTrials(D20Trials):
    ways = ()

    def test(self, d: Decision, trial: Trial) -> None:
        """A d100, at most the skill or stat of that name. `--dc` gives the chance outright."""
        read_keys(trial.keys, {})
        if trial.opponent:
            self._contest(d, trial)
            return
        label, chance = self._chance(d, trial)
        throw = Throw(d, trial.purpose, sheet.D100, trial.who, trial.against)
        bonus = terms_of(("rule.term.bonus", trial.bonus))
        sheet.is_under(throw, [*terms_of((label, chance)), *affinity_term(d, trial), *bonus])
        hide: list[Hidden] = ["checks"] if hidden_parts(d, trial) else []
        throw.record(against=trial.toward, subject=label, hide=hide)

    def _chance(self, d: Decision, trial: Trial) -> tuple[str, int]:
        if trial.dc is None:
            return self.score(d, trial.who, trial.skill)
        if stat := exact_word(trial.skill, self.words.labels("stat", *self.system.stats)):
            return self.words.label("stat", stat), trial.dc
        return self.words.label("skill", clean_label(trial.skill)), trial.dc

    def _contest(self, d: Decision, trial: Trial) -> None:
        """Each total is the chance less the d100, so the better margin wins."""

        def margin(who: Character, text: str) -> tuple[Throw, str]:
            label, chance = self.score(d, who, text)
            return Throw(d, "test", f"-{sheet.D100}", who, terms=terms_of((label, chance))), label

        own, subject = margin(trial.who, trial.skill)
        settle_trial(d, trial, own, subject, lambda other: margin(other, trial.opposing_skill))
