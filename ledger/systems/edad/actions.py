"""Each action, from the words that declare it to the stack."""

from collections.abc import Callable
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import Intent
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import pick_word
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import type_ahead
from edad.ledger.fights.steps import change_resource, declare, mark, set_turn
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad import manoeuvres, rage, readying
from edad.ledger.systems.edad.attacks import FLAGS, plan_attack
from edad.ledger.systems.edad.guards import GUARDS, plan_guard
from edad.ledger.systems.edad.plans import Plan
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.stack import carry_out
from edad.ledger.systems.edad.turn import FREE, check_price, check_turn, price, reactivity


class Verb(NamedTuple):
    plan: Callable[[Decision, Intent, Sheet], Plan]
    keys: tuple[str, ...] = ()
    may_be_free: bool = False
    # Whether a name may follow it. That of the attacker, after a parry or a dodge, changes nothing.
    aimed: bool = False


VERBS = {
    "attack": Verb(plan_attack, ("with", "bonus", "power", *FLAGS), aimed=True),
    "parry": Verb(plan_guard, ("with", "bonus"), may_be_free=True, aimed=True),
    "dodge": Verb(plan_guard, ("with", "bonus"), may_be_free=True, aimed=True),
    "cast": Verb(
        manoeuvres.plan_spell, ("name", "cost", "damage", "heal", "condition"), aimed=True
    ),
    "feint": Verb(manoeuvres.plan_feint, ("with", "bonus"), may_be_free=True, aimed=True),
    "move": Verb(manoeuvres.plan_move, ("distance", "text", "cost")),
    "draw": Verb(readying.plan_draw, ("with",), may_be_free=True),
    "reload": Verb(readying.plan_reload, ("with",)),
    "don": Verb(readying.plan_don, ("with",)),
    "rage": Verb(rage.plan_rage, may_be_free=True),
    "recover": Verb(rage.plan_recovery),
}
# What anyone at the table sees of an NPC's action.
_PUBLIC = ("name", "text", "distance", "flank", "thrown", "moving", "melee")


def read_intent(d: Decision, intent: Intent) -> Intent:
    """The same, with its verb and its keys by their ids."""
    verb = pick_word("action", intent.verb, d.system.words.labels("action", *VERBS))
    keys = read_keys(intent.keys, d.system.words.labels("key", *VERBS[verb].keys))
    if "bonus" in keys:
        keys["bonus"] = str(whole(keys["bonus"], "bonus"))
    if intent.target and not VERBS[verb].aimed:
        raise Refusal("edad.takes-no-target", action=d.system.words.name("action", verb))
    return intent._replace(verb=verb, keys=keys)


def check(d: Decision, intent: Intent) -> Plan:
    """Refuses what cannot be declared now. It changes nothing, so it also tries out choices."""
    actor, verb = intent.actor, VERBS[intent.verb]
    if not verb.may_be_free:
        check_turn(d, actor, reaction=intent.reaction)
    d.require("asleep" not in actor.conditions, "edad.asleep", name=actor.name)
    rage.check_temper(d, actor, intent.verb)
    plan = verb.plan(d, intent, Sheet(d.state, actor))
    if plan.cost != FREE:
        if verb.may_be_free:
            check_turn(d, actor, reaction=intent.reaction)
        if intent.reaction:
            check_price(d, actor, plan.cost)
    return plan


def put_on_stack(d: Decision, actor: Character, plan: Plan, *, reaction: bool) -> None:
    """A free action does not wait there, unless it is a guard, which waits for its blow."""
    fight = d.fight
    if not fight.stack:
        mark(d, None, {"turn": tuple(fight.order)})
    if plan.cost != FREE and not reaction and fight.fighters[actor.id].surprised:
        mark(d, actor.id, {"alert": True})
    if plan.verb in readying.KINDS:
        readying.fetch(d, Sheet(d.state, actor), plan.keys["with"])
    action = _declare(d, actor, plan, reaction=reaction)
    if plan.cost == FREE:
        if plan.verb not in GUARDS:
            carry_out(d, action, {})
        return
    if reaction:
        owed = price(fight, actor.id, plan.cost)
        change_resource(d, "reactivity", {actor.id: -min(owed, reactivity(fight, actor.id))})
        rage.burn(d, actor, owed)
    set_turn(d, may_act=[])


def _declare(d: Decision, actor: Character, plan: Plan, *, reaction: bool) -> Action:
    keys = {**plan.keys, "cost": plan.cost}
    if "asleep" in actor.conditions and plan.verb != "pass":
        # The GM has overruled the sleep, so it must not lose the action later.
        keys["asleep"] = "yes"
    # An NPC's cost would tell of its feats. The table only needs to know who has yet to declare.
    waits_free = plan.cost == FREE and plan.verb in GUARDS
    public = (*_PUBLIC, "cost") if waits_free else _PUBLIC
    action = declare(
        d, actor, plan.verb, plan.target, keys, reaction=reaction, slots=plan.slots, public=public
    )
    if plan.verb == "feint" and plan.target:
        type_ahead(d, plan.target, [(manoeuvres.INSIGHT, "1d20")])
    return action
