"""Tests on a d20, or on the dice that a stat holds."""

import re

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import exact_word
from edad.ledger.core.offers import why_not
from edad.ledger.core.parts.trials import Trial
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.notation import parse
from edad.ledger.dice.rolling import Throw
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.common.trials import D20Trials

_D20 = re.compile(r"^1?[dD]20(?= *([+−-]|$))")


def _is_dice(text: str) -> bool:
    return why_not(lambda: parse(text)) is None


class ClassicTrials(D20Trials):
    def _dice_stats(self, state: State, character: Character) -> dict[str, str]:
        stats = self.system.sheets.shown_stats(state, character)
        return {
            key: text for key, text in stats.items() if isinstance(text, str) and _is_dice(text)
        }

    def throw(self, d: Decision, trial: Trial) -> tuple[Throw, str]:
        held = self._dice_stats(d.state, trial.who)
        if (stat := exact_word(trial.skill, self.words.labels("stat", *held))) is None:
            return super().throw(d, trial)
        expression = held[stat]
        if trial.take:
            expression, found = _D20.subn(str(trial.take), expression)
            if not found:
                raise Refusal("classic.nothing-to-take", dice=expression)
        throw = Throw(d, trial.purpose, expression, trial.who, trial.against)
        return throw, self.words.label("stat", stat)

    def subjects(self, state: State, character: Character) -> list[tuple[str, Message | str]]:
        rolled = (key for key in self._dice_stats(state, character) if key != "initiative")
        named = [(key, self.words.name("stat", key)) for key in rolled]
        return [*super().subjects(state, character), *named]
