"""The d20 test, which a system uses as it is or with its own terms."""

from collections.abc import Callable

from edad.ledger.affinity.score import affinity
from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import clean_label, exact_word
from edad.ledger.core.parts.trials import Trial, Trials
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.messages import Message


class D20Trials(Trials):
    ways: tuple[str, ...] = ("take",)

    def test(self, d: Decision, trial: Trial) -> None:
        """A d20, plus the skill or stat of that name."""
        read_keys(trial.keys, {})
        own, subject = self.throw(d, trial)

        def answer(other: Character) -> tuple[Throw, str]:
            return self.throw(d, trial._replace(who=other, skill=trial.opposing_skill, take=None))

        settle_trial(d, trial, own, subject, answer)

    def throw(self, d: Decision, trial: Trial) -> tuple[Throw, str]:
        """The dice of a test, and the label of its subject."""
        label, score = self.score(d, trial.who, trial.skill)
        expression, terms = str(trial.take or "1d20"), terms_of((label, score))
        return Throw(d, trial.purpose, expression, trial.who, trial.against, terms), label

    def subjects(self, state: State, character: Character) -> list[tuple[str, Message | str]]:
        stats = self.system.sheets.shown_stats(state, character)
        numbers = (key for key, value in stats.items() if isinstance(value, int) and key != "worth")
        named = [(key, self.words.name("stat", key)) for key in numbers if key != "hp"]
        return [*super().subjects(state, character), *named]

    def score(self, d: Decision, character: Character, text: str) -> tuple[str, int]:
        """The label and value of what a test names. An unknown word counts for 0."""
        stats = {
            k: v
            for k, v in self.system.sheets.shown_stats(d.state, character).items()
            if isinstance(v, int)
        }
        if skill := exact_word(text, self.words.labels("skill", *character.ranks)):
            return self.words.label("skill", skill), character.ranks[skill]
        if stat := exact_word(text, self.words.labels("stat", *stats)):
            return self.words.label("stat", stat), stats[stat]
        skill = exact_word(text, self.words.labels("skill", "diplomacy"))
        if skill is None:
            d.warn("dice.no-such-score", name=character.name, skill=text)
        return self.words.label("skill", skill or clean_label(text)), 0


def affinity_term(d: Decision, trial: Trial) -> list[Term]:
    """What the one who is addressed feels for the tester, whose Aura is already in it."""
    if trial.toward is None:
        return []
    return [Term(label="rule.term.affinity", amount=affinity(d.state, trial.toward, trial.who))]


def hidden_parts(d: Decision, trial: Trial) -> list[Hidden]:
    """A total would give away what an NPC feels, and a difficulty the keys of an NPC's action."""
    of_npc = trial.against and d.state.character(trial.against.actor).audience == GM
    hidden: list[Hidden] = ["checks"] if of_npc or trial.secret_dc else []
    return [*hidden, "sum"] if trial.toward and trial.toward.audience == GM else hidden


def settle_trial(
    d: Decision,
    trial: Trial,
    throw: Throw,
    subject: str,
    answer: Callable[[Character], tuple[Throw, str]],
) -> None:
    """Checks and records a test. `answer` gives the opponent's throw and its subject."""
    throw.terms += [*affinity_term(d, trial), *terms_of(("rule.term.bonus", trial.bonus))]
    hide = hidden_parts(d, trial)
    if trial.opponent is None:
        if trial.dc is not None:
            throw.check("rule.check.difficulty", trial.dc)
        throw.record(against=trial.toward, subject=subject, for_success=True, hide=hide)
        return
    other, other_subject = answer(trial.opponent)
    throw.oppose(other, "rule.check.opposed")
    throw.record(against=trial.opponent, subject=subject, hide=hide)
    other.record(against=trial.who, subject=other_subject, hide=["checks"] if hide else [])
