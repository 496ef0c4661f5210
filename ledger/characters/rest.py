"""A night's rest."""

from fractions import Fraction

from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.options import REST_HEAL
from edad.ledger.core.state.characters import Character
from edad.ledger.health.events import ConditionRemoved
from edad.ledger.health.wounds import give_temp_hp, heal
from edad.ledger.story.events import DayBegan


def _regained(d: Decision, character: Character) -> int:
    allowed = REST_HEAL.value(d.state)
    if allowed == "all":
        return character.wounds
    if "/" in allowed:
        return int(d.system.sheets.max_hp(d.state, character) * Fraction(allowed))
    return int(allowed)


class Rest(Command):
    """Temporary hit points, and conditions that last so many rounds, do not outlast it."""

    stored_as = "rest.take.v1"
    who: str = "party"

    def decide(self, d: Decision) -> None:
        d.require(not d.state.open_fight, "character.rest-in-fight")
        for character in d.actors(self.who):
            if character.wounds and (amount := _regained(d, character)):
                heal(d, character, amount)
            if character.temp_hp:
                give_temp_hp(d, character, 0)
            for name in [name for name, rounds in character.conditions.items() if rounds]:
                d.emit(ConditionRemoved(who=character.id, condition=name), character.audience)
        d.emit(DayBegan())
