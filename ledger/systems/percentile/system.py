"""Percentile's sheets and tests."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import FightRules
from edad.ledger.core.figures import Part, counting
from edad.ledger.core.keys import is_yes, read_keys
from edad.ledger.core.names import clean_label, exact_word
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import SHARED_STATS, System, Trial
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.dice.trials import affinity_term, hidden_parts, settle_trial
from edad.ledger.refusal import Refusal
from edad.ledger.systems.percentile import sheet


class Percentile(System):
    id = "percentile"
    stats: ClassVar[Mapping[str, Stat]] = sheet.STATS
    attributes = ("dex", *SHARED_STATS)
    conditions = sheet.HINDRANCES

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.percentile.rounds import Rounds

        return Rounds()

    def read_stat(self, key: str, value: str) -> Stat:
        if key == "damage":
            from edad.ledger.fights.effects import check_dice

            return check_dice(value.strip())
        if key == "shield":
            return int(is_yes(value, key))
        if key in ("attack", "parry", "dodge"):
            return whole(value.rstrip(" %"), key, 0)
        return super().read_stat(key, value)

    def shown_stats(self, state: State, character: Character) -> dict[str, Stat]:
        stats = super().shown_stats(state, character)
        return {key: value for key, value in stats.items() if value or key != "essence-spent"}

    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        if not (most := sheet.number(character, "essence")):
            return {}
        [spent] = self.stat_parts(state, character, "essence-spent")
        spent = spent._replace(amount=sheet.essence(character) - most)
        return {"essence-left": counting(*self.stat_parts(state, character, "essence"), spent)}

    def test(self, d: Decision, trial: Trial) -> None:
        """A d100, at most the skill or stat of that name. `--dc` gives the chance outright."""
        read_keys(trial.keys, {})
        if trial.using is not None or trial.take is not None:
            raise Refusal("dice.not-in-system", what="--take" if trial.using is None else "--using")
        if trial.opponent:
            self._contest(d, trial)
            return
        label, chance = self._chance(d, trial)
        throw = Throw(d, "test", sheet.D100, trial.who)
        bonus = terms_of(("rule.term.bonus", trial.bonus))
        sheet.is_under(throw, [*terms_of((label, chance)), *affinity_term(d, trial), *bonus])
        hide: list[Hidden] = ["checks"] if hidden_parts(trial) else []
        throw.record(against=trial.toward, subject=label, hide=hide)

    def _chance(self, d: Decision, trial: Trial) -> tuple[str, int]:
        if trial.dc is None:
            return self.score(d, trial.who, trial.skill)
        if stat := exact_word(trial.skill, self.labels("stat", *self.stats)):
            return self.label("stat", stat), trial.dc
        return self.label("skill", clean_label(trial.skill)), trial.dc

    def _contest(self, d: Decision, trial: Trial) -> None:
        """Each total is the chance less the d100, so the better margin wins."""

        def margin(who: Character, text: str) -> tuple[Throw, str]:
            label, chance = self.score(d, who, text)
            return Throw(d, "test", f"-{sheet.D100}", who, terms=terms_of((label, chance))), label

        own, subject = margin(trial.who, trial.skill)
        settle_trial(d, trial, own, subject, lambda other: margin(other, trial.opposing_skill))


SYSTEM = Percentile()
