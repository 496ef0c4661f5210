"""The d20 test, which a system uses as it is or with its own terms."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from edad.ledger.affinity.score import affinity
from edad.ledger.core.audience import GM
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Hidden, Throw, terms_of

if TYPE_CHECKING:
    from edad.ledger.core.decision import Decision
    from edad.ledger.core.state.characters import Character
    from edad.ledger.core.system import Trial


def affinity_term(d: Decision, trial: Trial) -> list[Term]:
    """What the one who is addressed feels for the tester, whose Aura is already in it."""
    if trial.toward is None:
        return []
    return [Term(label="rule.term.affinity", amount=affinity(d.state, trial.toward, trial.who))]


def hidden_parts(trial: Trial) -> list[Hidden]:
    """A total would give away what an NPC feels."""
    return ["sum"] if trial.toward and trial.toward.audience == GM else []


def settle_trial(
    d: Decision,
    trial: Trial,
    throw: Throw,
    subject: str,
    answer: Callable[[Character], tuple[Throw, str]],
) -> None:
    """Checks and records a test. `answer` gives the opponent's throw and its subject."""
    throw.terms += [*affinity_term(d, trial), *terms_of(("rule.term.bonus", trial.bonus))]
    hide = hidden_parts(trial)
    if trial.opponent is None:
        if trial.dc is not None:
            throw.check("rule.check.difficulty", trial.dc)
        throw.record(against=trial.toward, subject=subject, for_success=True, hide=hide)
        return
    other, other_subject = answer(trial.opponent)
    throw.oppose(other, "rule.check.opposed")
    throw.record(against=trial.opponent, subject=subject, hide=hide)
    other.record(against=trial.who, subject=other_subject, hide=["checks"] if hide else [])
