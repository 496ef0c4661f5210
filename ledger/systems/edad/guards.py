"""Parries and dodges: who may declare one, and which attacks it meets."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.steps import marked
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.plans import Plan, named_in_hand
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import FREE, SIMPLE
from edad.ledger.systems.edad.weapons import Wielded

GUARDS = ("parry", "dodge")


def is_surprised(fight: Fight, sheet: Sheet) -> bool:
    fighter = fight.fighters[sheet.character.id]
    return fighter.surprised and "alert" not in fighter.marks and not sheet.has("cold-blood")


def is_feinted(fight: Fight, attack: Action) -> bool:
    return attack.target in marked(fight.fighters[attack.actor].marks, "feinted")


def can_be_dodged(attack: Action, target: Sheet) -> bool:
    return "flank" not in attack.keys or target.has("uncanny-dodge")


def plan_guard(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    fight, actor, verb, keys = d.fight, intent.actor, intent.verb, dict(intent.keys)
    attacks = [a for a in fight.stack if a.verb == "attack" and a.target == actor.id]
    d.require(attacks, "edad.not-attacked", name=actor.name)
    fair = [attack for attack in attacks if not is_feinted(fight, attack)]
    d.require(fair or not attacks, "edad.feinted", name=actor.name)
    if verb == "dodge":
        keys.pop("with", None)
        seen = not fair or any(can_be_dodged(attack, sheet) for attack in fair)
        d.require(seen, "edad.flanked", name=actor.name)
        instinctive = sheet.has("uncanny-dodge")
    else:
        held = _parrying(d, sheet, keys.get("with"))
        keys["with"], instinctive = held.item, _is_mastered(held)
    d.require(instinctive or not is_surprised(fight, sheet), "edad.surprised", name=actor.name)
    used = any((a.actor, a.verb, a.keys.get("cost")) == (actor.id, verb, FREE) for a in fight.stack)
    cost = FREE if instinctive and attacks and not used else SIMPLE
    return Plan(verb, cost, None, keys, ((verb, "1d20"),))


def _is_mastered(held: Wielded) -> bool:
    return held.gear.kind == "shield" and held.sheet.has("shield-mastery")


def _parrying(d: Decision, sheet: Sheet, text: str | None) -> Wielded:
    """Unless it is named: a mastered shield, or else whatever parries best."""
    if text is not None:
        return named_in_hand(d, sheet, text, "weapon", "shield")
    held = [Wielded(sheet, item) for item in sheet.ready("weapon", "shield")]
    if not held:
        raise Refusal("edad.nothing-to-parry-with", name=sheet.character.name)
    if not held[1:]:
        return held[0]
    return max(held, key=lambda one: (_is_mastered(one), sum_of(one.parry())))
