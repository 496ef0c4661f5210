"""Spells, feints and moves."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_label
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.notation import check_dice
from edad.ledger.fights.riders import roll_and_deal
from edad.ledger.fights.steps import (
    check_target,
    counted,
    mark,
    marked,
    needs_target,
    remark,
    sole,
    standing_target,
    within_reach,
)
from edad.ledger.systems.edad.blows import stated_bonus
from edad.ledger.systems.edad.plans import Plan, named_in_hand, stated_cost
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.trials import d20, skill_terms
from edad.ledger.systems.edad.turn import COMPLEX, FREE, SIMPLE
from edad.ledger.systems.edad.weapons import Wielded

# The purpose of the roll that answers a feint.
INSIGHT = "insight"


def plan_spell(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    target, keys = intent.target, dict(intent.keys)
    cost = stated_cost(keys, COMPLEX)
    if target is None and keys.keys() & {"damage", "heal", "condition"}:
        raise needs_target(d, "cast")
    check_target(intent)
    if "name" in keys:
        keys["name"] = clean_label(keys["name"])
    if target and "condition" in keys:
        keys["condition"] = d.system.sheets.read_condition(target, keys["condition"])
    slots = tuple((key, check_dice(keys[key])) for key in ("damage", "heal") if key in keys)
    return Plan("cast", cost, target, keys, slots)


def cast(d: Decision, action: Action, sheet: Sheet) -> None:
    targets = within_reach(d, action)
    texts = {"spell": action.keys["name"]} if "name" in action.keys else {}
    told = ("named-spell" if texts else "spell") + ("-on" if sole(targets) else "")
    remark(d, f"edad.did.{told}", sheet.character, sole(targets), texts=texts)
    roll_and_deal(d, action, targets)


def plan_feint(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    target, keys = standing_target(d, intent), dict(intent.keys)
    weapons = [Wielded(sheet, item) for item in sheet.ready("weapon")]
    if "with" in keys:
        weapons = [named_in_hand(d, sheet, keys.pop("with"), "weapon")]
    deft = any(weapon.allows("feint") and not weapon.gear.ranged for weapon in weapons)
    fresh = counted(d.fight, intent.actor.id, "free-feint") != d.fight.round
    return Plan("feint", FREE if deft and fresh else SIMPLE, target, keys, (("feint", "1d20"),))


def feint(d: Decision, action: Action, sheet: Sheet) -> None:
    actor, target = sheet.character, d.state.character(action.target or "")
    bluff = d20(d, "feint", actor, skill_terms(sheet, "bluff") + stated_bonus(action), action)
    insight = d20(d, INSIGHT, target, skill_terms(Sheet(d.state, target), "psychology"), action)
    fooled = bluff.oppose(insight, "rule.check.opposed")
    bluff.record(against=target)
    insight.record(against=actor)
    if action.keys["cost"] == FREE:
        mark(d, actor.id, {"free-feint": d.fight.round}, actor.audience)
    if fooled:
        feinted = dict.fromkeys([*marked(d.fight.fighters[actor.id].marks, "feinted"), target.id])
        mark(d, actor.id, {"feinted": tuple(feinted)})
        remark(d, "edad.did.feint", actor, target)


def plan_move(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    keys = {key: clean_label(value) for key, value in intent.keys.items()}
    return Plan("move", stated_cost(keys, SIMPLE), None, keys)


def move(d: Decision, action: Action, sheet: Sheet) -> None:
    remark(d, "edad.did.move", sheet.character)
