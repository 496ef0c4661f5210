"""Each action, from the words that declare it to the stack."""

from collections.abc import Callable
from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Aim, Price
from edad.ledger.core.parameters import (
    BONUS,
    CONDITION,
    DAMAGE,
    HEAL,
    NAME,
    TEXT,
    WITH,
    Parameter,
    options,
    read_parameters,
)
from edad.ledger.core.parts.fights import Hits, Intent, Preview, Signature
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import type_ahead
from edad.ledger.fights.steps import change_resource, declare, mark, set_turn
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad import attacks, manoeuvres, rage, readying, skills
from edad.ledger.systems.edad.guards import GUARDS, plan_guard
from edad.ledger.systems.edad.options import FRONT_HALF
from edad.ledger.systems.edad.plans import Plan
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.stack import carry_out
from edad.ledger.systems.edad.turn import (
    COMPLEX,
    FREE,
    SIMPLE,
    check_price,
    check_turn,
    price,
    reactivity,
)


class Verb(NamedTuple):
    plan: Callable[[Decision, Intent, Sheet], Plan]
    keys: tuple[Parameter, ...] = ()
    aim: Aim = "none"
    may_be_free: bool = False


_COST = Parameter("rule.key.cost", "choice", options=options("edad.value", (SIMPLE, COMPLEX)))
_DISTANCE = Parameter("rule.key.distance", "text", for_players=True)
VERBS = {
    "attack": Verb(attacks.plan_attack, attacks.KEYS, "one"),
    "parry": Verb(plan_guard, (WITH, BONUS), may_be_free=True),
    "dodge": Verb(plan_guard, (WITH, BONUS), may_be_free=True),
    "cast": Verb(manoeuvres.plan_spell, (NAME, _COST, DAMAGE, HEAL, CONDITION), "optional"),
    "feint": Verb(manoeuvres.plan_feint, (WITH, BONUS), "one", may_be_free=True),
    "move": Verb(manoeuvres.plan_move, (_DISTANCE, TEXT, _COST)),
    "test": Verb(skills.plan_test, skills.KEYS, "optional"),
    "draw": Verb(readying.plan_draw, (WITH,), may_be_free=True),
    "reload": Verb(readying.plan_reload, (WITH,)),
    "don": Verb(readying.plan_don, (WITH,)),
    "rage": Verb(rage.plan_rage, may_be_free=True),
    "recover": Verb(rage.plan_recovery),
}
_HITS: dict[str, Hits] = {"attack": "one", "cast": "several"}
SIGNATURES = {
    id: Signature(verb.keys, verb.aim, _HITS.get(id, "none")) for id, verb in VERBS.items()
}
# The roll of a feint's target.
_ANSWER = ((manoeuvres.INSIGHT, "1d20"),)
# What anyone at the table sees of an NPC's action.
_PUBLIC = ("name", "skill", "text", "distance", "flank", "thrown", "moving", "melee")


def read_intent(d: Decision, intent: Intent) -> Intent:
    """The same, with its verb and its keys by their ids."""
    verb = d.system.fights.read_verb(d.system, intent.verb)
    keys = read_parameters(intent.keys, VERBS[verb].keys)
    if "bonus" in keys:
        keys["bonus"] = str(BONUS.number(keys["bonus"]))
    # The attacker's name may follow a parry or a dodge, and changes nothing.
    if intent.target and VERBS[verb].aim == "none" and verb not in GUARDS:
        raise Refusal("edad.takes-no-target", action=d.system.words.name("action", verb))
    return intent._replace(verb=verb, keys=keys)


def check(d: Decision, intent: Intent) -> Plan:
    """Refuses what cannot be declared now. It changes nothing."""
    actor, verb = intent.actor, VERBS[intent.verb]
    if not verb.may_be_free:
        check_turn(d, actor, reaction=intent.reaction)
    d.require("asleep" not in actor.conditions, "edad.asleep", name=actor.name)
    rage.check_allowed(d, actor, intent.verb)
    plan = verb.plan(d, intent, Sheet(d.state, actor))
    if plan.cost != FREE:
        if verb.may_be_free:
            check_turn(d, actor, reaction=intent.reaction)
        if intent.reaction:
            check_price(d, actor, plan.cost)
    return plan


def preview(d: Decision, intent: Intent) -> Preview:
    plan = check(d, read_intent(d, intent))
    prices = [Price(f"edad.cost.{plan.cost}")]
    if intent.reaction and plan.cost != FREE:
        # Even at 0, as the same reaction has a price from further back in the queue.
        owed = price(d.fight, intent.actor.id, plan.cost)
        prices.append(Price(d.system.words.label("resource", "reactivity"), owed))
    return Preview(prices, [*plan.slots, *(_ANSWER if plan.verb == "feint" else ())])


def put_on_stack(d: Decision, actor: Character, plan: Plan, *, reaction: bool) -> None:
    """A free action does not wait there, unless it is a guard, which waits for its blow."""
    fight = d.fight
    if not fight.stack:
        strict = FRONT_HALF.value(d.state) == "strict"
        mark(d, None, {"turn": tuple(fight.order), "strict": strict or None})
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
        type_ahead(d, plan.target, _ANSWER)
    return action
