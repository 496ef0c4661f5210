"""A skill that is used in a fight, which takes a complex action."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.parameters import BONUS, Parameter
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.parts.trials import Trial
from edad.ledger.core.state.fights import Action
from edad.ledger.fights.steps import remark
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.plans import Plan
from edad.ledger.systems.edad.purchases import read_skill
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.trials import EdadTrials
from edad.ledger.systems.edad.turn import COMPLEX

SKILL = Parameter("edad.key.skill", "choice", for_players=True)
_DC = Parameter("edad.key.dc", "number")
KEYS = (SKILL, _DC, BONUS)


def plan_test(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    keys = dict(intent.keys)
    if "skill" not in keys:
        raise Refusal("edad.which-skill")
    keys["skill"] = read_skill(sheet.catalogue, keys["skill"])
    if "dc" in keys:
        keys["dc"] = str(_DC.number(keys["dc"]))
    return Plan("test", COMPLEX, intent.target, keys, (("test", "1d20"),))


def use(d: Decision, action: Action, sheet: Sheet) -> None:
    actor, keys, skill = sheet.character, action.keys, action.keys["skill"]
    target = d.state.character(action.target or actor.id)
    if target is not actor:
        remark(d, "edad.did.skill-on", actor, target, words={"skill": f"edad.skill.{skill}"})
    trial = Trial(
        who=actor,
        skill=skill,
        dc=int(keys["dc"]) if "dc" in keys else None,
        bonus=int(keys.get("bonus", 0)),
        toward=target if skill == "diplomacy" and target is not actor else None,
    )
    EdadTrials(d.system).test(d, trial, action)
