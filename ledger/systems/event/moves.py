"""Moving, and breaking away from the foes with whom one is engaged."""

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import Throw
from edad.ledger.fights import engagement
from edad.ledger.systems.event import budget, ranges, sheet
from edad.ledger.systems.event.weapons import Keys, Means, Plan

# In metres, the smallest action first.
REACH = {"move": {"secondary": 15, "main": 30}, "disengage": {"secondary": 10, "main": 20}}


def _slot_for(d: Decision, intent: Intent, keys: Keys) -> str:
    """The smallest action that serves, of those that are left."""
    reach, distance = REACH[intent.verb], int(keys.get("distance", 0))
    allowed = [str(keys["slot"])] if "slot" in keys else list(reach)
    most = reach[allowed[-1]]
    d.require(distance <= most, "event.too-far", distance=distance, most=most)
    serving = [slot for slot in allowed if distance <= reach[slot]] or allowed[-1:]
    free = budget.free_slots(d.fight, intent.actor.id)
    return next((slot for slot in serving if slot in free), serving[-1])


def plan_move(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor = intent.actor
    foes = [d.state.character(who).name for who in engagement.engaged_with(d.fight, actor.id)]
    d.require(not foes, "event.is-engaged", name=actor.name, foes=foes)
    keys["slot"] = _slot_for(d, intent, keys)
    return Plan(Means(actor, keys))


def move(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    engagement.release(d, intent.actor.id)


def plan_disengage(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor = intent.actor
    d.require(engagement.engaged_with(d.fight, actor.id), "event.not-engaged", name=actor.name)
    keys["slot"] = _slot_for(d, intent, keys)
    means = Means(actor, {"stat": "agility", "mastery": sheet.SUPPLENESS, **keys})
    return Plan(means, (("disengage", ranges.success_range(means)),))


def disengage(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    actor, means, keys = intent.actor, plan.means, plan.means.values
    foes = [d.state.character(who) for who in engagement.engaged_with(d.fight, actor.id)]
    throw = Throw(d, "disengage", dict(plan.slots)["disengage"], actor, action)
    if foes and "dc" not in keys:
        hardest = max(foes, key=lambda foe: sum_of(sheet.defence_terms(foe, "melee")))
        ranges.beats_defence(throw, hardest, "melee")
    hide = ranges.meet_threshold(throw, means)
    if any(foe.audience == GM for foe in foes) and "dc" not in keys:
        hide.append("checks")
    throw.record(for_success=True, hide=hide)
    if all(check.passed for check in throw.checks):
        engagement.release(d, actor.id)
