"""A berserker's rage: reactivity at once, blows and moves alone, and then a breath to take."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.fights.steps import change_resource, counted, mark, remark
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.plans import Plan
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import FREE, SIMPLE, size


def check_allowed(d: Decision, actor: Character, verb: str) -> None:
    """In a rage one only attacks or moves, and after it one must recover first."""
    if counted(d.fight, actor.id, "rage"):
        d.require(verb in ("attack", "move"), "edad.raging", name=actor.name)
    elif counted(d.fight, actor.id, "winded"):
        d.require(verb == "recover", "edad.winded", name=actor.name)


def plan_rage(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    actor = intent.actor
    ranks, used = actor.feats.count("berserk"), counted(d.fight, actor.id, "rages")
    key = "edad.no-rage-left" if ranks else "edad.no-berserk"
    d.require(used < ranks, key, name=actor.name, count=ranks)
    return Plan("rage", FREE)


def rage(d: Decision, action: Action, sheet: Sheet) -> None:
    actor, gain = sheet.character, 2 * size(d.fight)
    used = counted(d.fight, actor.id, "rages") + 1
    mark(d, actor.id, {"rage": gain, "rages": used}, actor.audience)
    change_resource(d, "reactivity", {actor.id: gain})
    remark(d, "edad.did.rage", actor, audience=actor.audience, gain=gain)


def burn(d: Decision, actor: Character, paid: int) -> None:
    """Reactivity is paid out of the rage first, which ends when it is all spent."""
    if paid and (fuel := counted(d.fight, actor.id, "rage")):
        left = max(0, fuel - paid)
        mark(d, actor.id, {"rage": left or None, "winded": not left or None}, actor.audience)
        if not left:
            remark(d, "edad.did.rage-spent", actor, audience=actor.audience)


def plan_recovery(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    if not counted(d.fight, intent.actor.id, "winded"):
        raise Refusal("edad.not-winded", name=intent.actor.name)
    return Plan("recover", SIMPLE)


def recover(d: Decision, action: Action, sheet: Sheet) -> None:
    """Passing serves as well."""
    actor = sheet.character
    if counted(d.fight, actor.id, "winded"):
        mark(d, actor.id, {"winded": None}, actor.audience)
        remark(d, "edad.did.recover", actor, audience=actor.audience)
