"""Conditions that run out. One that lasts N rounds covers N whole turns of its bearer."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId, exact_word
from edad.ledger.core.state.characters import Character
from edad.ledger.fights.steps import mark, marked
from edad.ledger.health.events import ConditionAdded, ConditionRemoved, ConditionsWaned
from edad.ledger.messages.typed import Argument


def afflict(d: Decision, bearer: Character, text: str, rounds: int | None) -> None:
    """A turn that has already begun is not a whole one, so the condition is marked `fresh`."""
    condition = d.system.sheets.read_condition(bearer, text)
    d.emit(ConditionAdded(who=bearer.id, condition=condition, rounds=rounds), bearer.audience)
    if exact_word(text, {"dead": "character.dead-word"}):
        d.warn("character.still-alive", name=bearer.name, typed=Argument("", bearer.name))
    fight = d.state.open_fight
    if rounds and fight and fight.holds(bearer.id) and d.system.fights.has_begun(fight, bearer.id):
        fresh = dict.fromkeys([*marked(fight.fighters[bearer.id].marks, "fresh"), condition])
        mark(d, bearer.id, {"fresh": tuple(fresh)}, bearer.audience)


def forget_fresh(d: Decision, who: CharacterId) -> None:
    mark(d, who, {"fresh": None}, d.state.character(who).audience)


def count_down(d: Decision, who: CharacterId, waned: type[ConditionsWaned]) -> None:
    character = d.state.character(who)
    fresh = marked(d.fight.fighters[who].marks, "fresh")
    timed = {name: n for name, n in character.conditions.items() if n and name not in fresh}
    if waning := tuple(name for name, rounds in timed.items() if rounds > 1):
        d.emit(waned(who=who, conditions=waning), character.audience)
    for name in timed:
        if name not in waning:
            d.emit(ConditionRemoved(who=who, condition=name), character.audience)


def count_turn(d: Decision, *bearers: CharacterId) -> None:
    """For a system that says for itself when their turn is over."""
    for who in bearers:
        count_down(d, who, ConditionsWaned)
        forget_fresh(d, who)
