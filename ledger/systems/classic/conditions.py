"""Conditions that run out. One that lasts N rounds covers N whole turns of its bearer."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.fights.steps import mark, marked
from edad.ledger.health.events import ConditionAdded, ConditionRemoved
from edad.ledger.systems.classic.events import ConditionsWaned


def note_fresh(d: Decision, who: CharacterId) -> None:
    """What is given in its bearer's own turn does not count that turn."""
    fresh = dict.fromkeys(marked(d.fight.fighters[who].marks, "fresh"))
    for _, event in d.events:
        if isinstance(event, ConditionAdded) and event.who == who and event.rounds:
            fresh[event.condition] = None
    mark(d, who, {"fresh": tuple(fresh) or None}, d.state.character(who).audience)


def forget_fresh(d: Decision, who: CharacterId) -> None:
    mark(d, who, {"fresh": None}, d.state.character(who).audience)


def count_down(d: Decision, who: CharacterId) -> None:
    character = d.state.character(who)
    fresh = marked(d.fight.fighters[who].marks, "fresh")
    timed = {name: n for name, n in character.conditions.items() if n and name not in fresh}
    if waning := tuple(name for name, rounds in timed.items() if rounds > 1):
        d.emit(ConditionsWaned(who=who, conditions=waning), character.audience)
    for name in timed:
        if name not in waning:
            d.emit(ConditionRemoved(who=who, condition=name), character.audience)
