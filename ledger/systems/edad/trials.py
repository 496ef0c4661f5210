"""Edad's d20, and tests of a skill."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Part, sum_of
from edad.ledger.core.keys import is_yes
from edad.ledger.core.parameters import Parameter, read_parameters
from edad.ledger.core.parts.trials import Trial, Trials
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Throw, as_terms, terms_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.common.trials import settle_trial
from edad.ledger.systems.edad.catalogue import catalogue_of
from edad.ledger.systems.edad.options import EXPLODING
from edad.ledger.systems.edad.purchases import read_skill
from edad.ledger.systems.edad.sheet import Sheet

_TRAP_SKILLS = ("perception", "lockpicking")


def skill_terms(sheet: Sheet, skill: str, training: list[Part] | None = None) -> list[Term]:
    """A roll names the skill once, and sets apart only a neighbour's ranks and the load."""
    parts = sheet.training(skill) if training is None else training
    borrowed = [part for part in parts if part.label == "edad.term.neighbour"]
    own = terms_of((f"edad.skill.{skill}", sum_of(parts) - sum_of(borrowed)))
    return [*own, *as_terms([*borrowed, *sheet.overload()])]


def d20(
    d: Decision, purpose: str, by: Character, terms: list[Term], action: Action | None = None
) -> Throw:
    throw = Throw(d, purpose, "1d20", by, action, terms)
    if throw.value in (1, 20) and EXPLODING.is_on(d.state):
        _, face = throw.draw(1, 20)
        throw.terms[:0] = terms_of(("edad.term.exploded", face if throw.value == 20 else -face))
    return throw


class EdadTrials(Trials):
    ways = ("using", "take")

    def parameters(self, character: Character, subject: str) -> tuple[Parameter, ...]:
        return (Parameter("edad.key.trap", "yes-no"),)

    def subjects(self, state: State, character: Character) -> list[tuple[str, Message | str]]:
        return [(id, self.words.name("skill", id)) for id in catalogue_of(state).skills]

    def test(self, d: Decision, trial: Trial, action: Action | None = None) -> None:
        keys = read_parameters(trial.keys, self.parameters(trial.who, trial.skill))
        sheet = Sheet(d.state, trial.who)
        skill = read_skill(sheet.catalogue, trial.skill)
        using = None if trial.using is None else read_skill(sheet.catalogue, trial.using)
        if using == skill:
            raise Refusal("edad.own-neighbour", skill=d.system.words.name("skill", skill))
        training = sheet.training(skill, using)
        if trial.toward:
            d.require(skill == "diplomacy", "edad.toward-is-diplomacy")
            # The affinity already holds the Aura bonus, which counts once.
            training = [part for part in training if ("stat", "aur") not in part.facts]
        terms = skill_terms(sheet, skill, training)
        if is_yes(keys.get("trap", "no"), "trap"):
            d.require(skill in _TRAP_SKILLS, "edad.not-a-trap-skill")
            terms += as_terms(sheet.feat_parts("traps"))
        if trial.take is None:
            own = d20(d, trial.purpose, trial.who, terms, action or trial.against)
        else:
            stressed = (fight := d.state.open_fight) and fight.holds(trial.who.id)
            calm = not stressed or sheet.has("cold-blood")
            d.require(calm, "edad.under-stress", name=trial.who.name, take=trial.take)
            own = Throw(d, "test", str(trial.take), trial.who, terms=terms)

        def answer(opponent: Character) -> tuple[Throw, str]:
            theirs = read_skill(sheet.catalogue, trial.opposing_skill)
            throw = d20(d, "test", opponent, skill_terms(Sheet(d.state, opponent), theirs))
            return throw, f"edad.skill.{theirs}"

        settle_trial(d, trial, own, f"edad.skill.{skill}", answer)
