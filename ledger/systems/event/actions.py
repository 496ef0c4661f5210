"""The actions that are carried out as soon as they are declared: a turn's, and an interruption."""

from collections.abc import Callable
from typing import NamedTuple

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.offers import Aim, Price
from edad.ledger.core.parts.fights import Intent, Preview, Signature
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.fights.pools import priced
from edad.ledger.fights.steps import declare, remark, resolve
from edad.ledger.health.wounds import heal, wound
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import budget, ranges, sheet
from edad.ledger.systems.event.guards import guards_of
from edad.ledger.systems.event.keys import (
    EFFECT_KEYS,
    KINDS,
    MAGIC,
    ROLL_KEYS,
    declared,
    stats_label,
)
from edad.ledger.systems.event.options import BARE_HANDS
from edad.ledger.systems.event.weapons import Means, items_of, read_values

Keys = dict[str, Stat]
# In metres, the smallest action first.
REACH = {"move": {"secondary": 15, "main": 30}, "disengage": {"secondary": 10, "main": 20}}
INTERRUPT = "interrupt"
_WEAPONS = tuple(kind for kind in KINDS if kind not in MAGIC)


class Plan(NamedTuple):
    """An action that has been checked. `slots` are its rolls, each a purpose and a range."""

    means: Means
    slots: tuple[tuple[str, str], ...] = ()


def _taken(intent: Intent, means: Means) -> str:
    """What it uses up of the round: a slot, or one of the defensive actions."""
    return INTERRUPT if intent.verb == INTERRUPT else means.slot


def _declare(d: Decision, intent: Intent, keys: Keys, plan: Plan) -> Action:
    means, slots = plan
    actor, target = intent.actor, intent.target
    budget.spend(d, actor, _taken(intent, means))
    # A threshold that stands in for an NPC's defence is the GM's, as the defence is.
    hidden = "secret" in keys or (intent.verb == "attack" and target and target.audience == GM)
    reaction, secret = intent.verb == INTERRUPT, ["dc"] if hidden else []
    stored = {key: str(value) for key, value in keys.items()}
    action = declare(
        d, actor, intent.verb, target, stored, reaction=reaction, slots=slots, secret=secret
    )
    ranges.pay_for_focus(d, means)
    return action


def _armed(actor: Character, keys: Keys, *preferred: tuple[str, ...]) -> Means:
    """With nothing named, the first item of the kinds that are `preferred`, in their order."""
    usual = [item for kinds in preferred for item in items_of(actor, *kinds)]
    if usual and not keys.keys() & {"with", "kind"}:
        keys["with"] = usual[0]
    return Means.of(actor, keys)


def _check_slot(d: Decision, actor: Character, keys: Keys) -> None:
    """Only its description makes a weapon or a technique a secondary action."""
    described = Means.of(actor, {"with": keys["with"]} if "with" in keys else {})
    d.require(keys.get("slot") != "secondary" or described.slot == "secondary", "event.main-only")


def _effect(
    d: Decision, action: Action, purpose: str, means: Means, success: Throw, target: Character
) -> int:
    mark_up = terms_of(("event.term.mark-up", success.total // 10))
    throw = Throw(d, purpose, ranges.effect_range(means), means.owner, action, mark_up)
    throw.record(against=target, hide=ranges.veiled(means.owner))
    return int(throw.total)


def _struck(d: Decision, actor: Character, aimed: Character) -> tuple[Character, list[Action]]:
    """Who takes a blow, and the interception that makes it so, if any."""
    ahead = [a for a in guards_of(d.fight, aimed.id, "intercept") if a.actor != actor.id][:1]
    return d.state.character(ahead[0].actor) if ahead else aimed, ahead


def _plan_attack(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor, aimed = intent.actor, intent.target
    if aimed is None or aimed is actor:
        raise Refusal("fight.needs-target", action=d.system.words.name("action", "attack"))
    if aimed.down:
        raise Refusal("fight.target-down", name=aimed.name)
    means = _armed(actor, keys, _WEAPONS, MAGIC)
    _check_slot(d, actor, keys)
    if not means.kind:
        bare: Keys = {"kind": "melee", "percent": BARE_HANDS.number(d.state)}
        means = Means(actor, {**bare, **means.values})
    target, ahead = _struck(d, actor, aimed)
    granted = [step for a in ahead for step in Means(target, a.keys).words("advantage")]
    expression = ranges.success_range(means, target, granted)
    return Plan(means, (("hit", expression), ("damage", ranges.effect_range(means))))


def _attack(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    actor, aimed, means = intent.actor, intent.target, plan.means
    assert aimed is not None
    target, ahead = _struck(d, actor, aimed)
    for interception in ahead:
        remark(d, "event.intercepts", target, aimed)
        resolve(d, interception)
    hit = Throw(d, "hit", dict(plan.slots)["hit"], actor, action)
    lands = _gets_through(d, hit, means, target)
    if means.kind == "melee":
        budget.engage(d, actor.id, target.id)
    if lands:
        wound(d, target, _effect(d, action, "damage", means, hit, target))


def _gets_through(d: Decision, hit: Throw, means: Means, target: Character) -> bool:
    """Holds an attack against each defence that it aims at, and uses up the target's guards."""
    guards = guards_of(d.fight, target.id, "defend")
    raised = terms_of(("event.term.guard", sum(int(a.keys.get("bonus", 0)) for a in guards)))
    if "dc" in means.values:
        terms = [*terms_of(("event.key.dc", means.number("dc"))), *raised]
        hit.check("event.check.threshold", sum_of(terms), who=target, terms=terms)
    else:
        for defence in means.defences:
            ranges.beats_defence(hit, target, defence, raised)
    by_npc = any(d.state.character(a.actor).audience == GM for a in guards)
    hide: list[Hidden] = ["checks"] if by_npc else []
    hit.record(against=target, hide=[*ranges.veiled(means.owner), *hide])
    for action in guards:
        resolve(d, action)
    return all(check.passed for check in hit.checks)


def _try(
    d: Decision, action: Action, purpose: str, means: Means, target: Character | None
) -> Throw | None:
    """A roll against the GM's threshold. None if it fails; with no threshold, it cannot."""
    throw = Throw(d, purpose, ranges.success_range(means), means.owner, action)
    hide = ranges.meet_threshold(throw, means)
    throw.record(against=target, subject=stats_label(means.stats), for_success=True, hide=hide)
    return throw if all(check.passed for check in throw.checks) else None


def _plan_heal(d: Decision, intent: Intent, keys: Keys) -> Plan:
    means = _armed(intent.actor, keys, ("divine",), ("arcane",))
    if not means.kind:
        raise Refusal("event.nothing-to-heal-with", name=intent.actor.name)
    if "with" in keys:
        _check_slot(d, intent.actor, keys)
    return Plan(
        means, (("care", ranges.success_range(means)), ("heal", ranges.effect_range(means)))
    )


def _heal(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    target = intent.target or intent.actor
    if success := _try(d, action, "care", plan.means, target):
        heal(d, target, _effect(d, action, "heal", plan.means, success, target))


def _plan_utility(d: Decision, intent: Intent, keys: Keys) -> Plan:
    means = Means.of(intent.actor, keys)
    return Plan(means, (("test", ranges.success_range(means)),))


def _utility(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    _try(d, action, "test", plan.means, intent.target)


def _slot_for(d: Decision, intent: Intent, keys: Keys) -> str:
    """The smallest action that serves, of those that are left."""
    reach, distance = REACH[intent.verb], int(keys.get("distance", 0))
    allowed = [str(keys["slot"])] if "slot" in keys else list(reach)
    most = reach[allowed[-1]]
    d.require(distance <= most, "event.too-far", distance=distance, most=most)
    serving = [slot for slot in allowed if distance <= reach[slot]] or allowed[-1:]
    free = budget.free_slots(d.fight, intent.actor.id)
    return next((slot for slot in serving if slot in free), serving[-1])


def _plan_move(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor = intent.actor
    foes = [d.state.character(who).name for who in budget.engaged_with(d.fight, actor.id)]
    d.require(not foes, "event.is-engaged", name=actor.name, foes=foes)
    keys["slot"] = _slot_for(d, intent, keys)
    return Plan(Means(actor, keys))


def _move(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    budget.release(d, intent.actor.id)


def _plan_disengage(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor = intent.actor
    d.require(budget.engaged_with(d.fight, actor.id), "event.not-engaged", name=actor.name)
    keys["slot"] = _slot_for(d, intent, keys)
    means = Means(actor, {"stat": "agility", "mastery": sheet.SUPPLENESS, **keys})
    return Plan(means, (("disengage", ranges.success_range(means)),))


def _disengage(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    actor, means, keys = intent.actor, plan.means, plan.means.values
    foes = [d.state.character(who) for who in budget.engaged_with(d.fight, actor.id)]
    throw = Throw(d, "disengage", dict(plan.slots)["disengage"], actor, action)
    if foes and "dc" not in keys:
        hardest = max(foes, key=lambda foe: sum_of(sheet.defence_terms(foe, "melee")))
        ranges.beats_defence(throw, hardest, "melee")
    hide = ranges.meet_threshold(throw, means)
    if any(foe.audience == GM for foe in foes) and "dc" not in keys:
        hide.append("checks")
    throw.record(for_success=True, hide=hide)
    if all(check.passed for check in throw.checks):
        budget.release(d, actor.id)


def _plan_interruption(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor, target = intent.actor, intent.target
    if target is None or target is actor:
        raise Refusal("fight.needs-target", action=d.system.words.name("action", INTERRUPT))
    acts = target.id in d.fight.may_act and budget.free_slots(d.fight, target.id)
    d.require(acts, "event.nothing-to-interrupt", name=target.name)
    means = Means.of(actor, keys) if "stat" in keys else _armed(actor, keys, _WEAPONS, MAGIC)
    if not (means.kind or means.word("stat")):
        means = Means(actor, {"kind": "melee", **means.values})
    return Plan(means, (("test", ranges.success_range(means)),))


def _interrupt(d: Decision, intent: Intent, plan: Plan, action: Action) -> bool:
    """With no threshold, the roll must beat the defence that an attack would meet."""
    means, target = plan.means, intent.target
    assert target is not None
    throw = Throw(d, "test", dict(plan.slots)["test"], means.owner, action)
    for defence in [] if "dc" in means.values else means.defences:
        ranges.beats_defence(throw, target, defence)
    hide = ranges.meet_threshold(throw, means)
    throw.record(against=target, subject=stats_label(means.stats), hide=hide)
    if succeeds := all(check.passed for check in throw.checks):
        remark(d, "event.interrupts", means.owner, target)
    return succeeds


class _Verb(NamedTuple):
    plan: Callable[[Decision, Intent, Keys], Plan]
    # True when the action stays on the stack.
    carry_out: Callable[[Decision, Intent, Plan, Action], bool | None]
    keys: tuple[str, ...]
    aim: Aim = "none"


_VERBS = {
    "attack": _Verb(_plan_attack, _attack, (*ROLL_KEYS, "defence", *EFFECT_KEYS), "one"),
    "heal": _Verb(_plan_heal, _heal, (*ROLL_KEYS, *EFFECT_KEYS), "optional"),
    "utility": _Verb(_plan_utility, _utility, (*ROLL_KEYS, "secret", "energy"), "optional"),
    "move": _Verb(_plan_move, _move, ("distance",)),
    "disengage": _Verb(
        _plan_disengage, _disengage, ("distance", "dc", "focus", "advantage", "disadvantage")
    ),
    INTERRUPT: _Verb(_plan_interruption, _interrupt, ROLL_KEYS, "one"),
}
ACTIONS = {
    id: Signature(
        declared(
            *verb.keys, *([] if id == INTERRUPT else ["slot"]), "text", tested=id == "utility"
        ),
        verb.aim,
    )
    for id, verb in _VERBS.items()
}


def _checked(d: Decision, intent: Intent) -> tuple[Keys, Plan]:
    allowed = (key.id for key in ACTIONS[intent.verb].parameters)
    keys = read_values(d, intent.actor, intent.keys, *allowed)
    plan = _VERBS[intent.verb].plan(d, intent, keys)
    budget.check(d, intent.actor, _taken(intent, plan.means))
    return keys, plan


def preview(d: Decision, intent: Intent) -> Preview:
    _, (means, slots) = _checked(d, intent)
    focus = priced(d, {"focus": int(bool(means.word("focus")))})
    if intent.verb == INTERRUPT:
        return Preview([*priced(d, {"defences": 1}), *focus], slots)
    return Preview([Price(f"event.value.{means.slot}"), *focus], slots)


def perform(d: Decision, intent: Intent) -> None:
    keys, plan = _checked(d, intent)
    action = _declare(d, intent, keys, plan)
    if interruptions := guards_of(d.fight, intent.actor.id, INTERRUPT):
        resolve(d, interruptions[0])
        resolve(d, action, lost=True)
    elif not _VERBS[intent.verb].carry_out(d, intent, plan, action):
        resolve(d, action)
