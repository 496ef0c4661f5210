"""The actions that are carried out as soon as they are declared: a turn's, and an interruption."""

from collections.abc import Callable
from typing import NamedTuple

from edad.ledger.characters.ammunition import check_stock, use_up
from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.offers import Aim, Price
from edad.ledger.core.parts.fights import Intent, Preview, Signature, only_in_fight
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.fights import engagement
from edad.ledger.fights.effects import sole
from edad.ledger.fights.pools import priced
from edad.ledger.fights.riders import aimed_at, deal
from edad.ledger.fights.steps import declare, remark, resolve
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import budget, ranges, sheet
from edad.ledger.systems.event.guards import guards_of, serve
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
_WITH_EFFECTS = ("attack", "heal", "utility")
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
    """Only its description makes a weapon, a technique or a named action secondary."""
    slots = [Means.of(actor, {"with": keys["with"]} if "with" in keys else {}).slot]
    if (saved := actor.actions.get(d.riders.get("name", ""))) and "slot" in saved.keys:
        slots.append(str(read_values(d, actor, {"slot": saved.keys["slot"]}, "slot")["slot"]))
    d.require(keys.get("slot") != "secondary" or "secondary" in slots, "event.main-only")


def _effect(
    d: Decision,
    action: Action,
    purpose: str,
    means: Means,
    success: Throw,
    targets: list[Character],
) -> int:
    marked_up = purpose == "damage" or d.state.open_fight
    mark_up = terms_of(("event.term.mark-up", success.total // 10 if marked_up else 0))
    throw = Throw(d, purpose, ranges.effect_range(means), means.owner, action, mark_up)
    throw.record(against=sole(targets), hide=ranges.veiled(means.owner))
    return int(throw.total)


def _weapon(d: Decision, actor: Character, keys: Keys) -> Means:
    means = _armed(actor, keys, _WEAPONS, MAGIC)
    bare: Keys = {"kind": "melee", "percent": BARE_HANDS.number(d.state)}
    return means if means.kind else Means(actor, {**bare, **means.values})


def _struck(d: Decision, actor: Character, aimed: Character) -> tuple[Character, list[Action]]:
    """Who takes a blow, and the interception that makes it so. A blow at several has none."""
    guards = [] if "others" in d.riders else guards_of(d.fight, aimed.id, "intercept")
    ahead = [a for a in guards if a.actor != actor.id][:1]
    return d.state.character(ahead[0].actor) if ahead else aimed, ahead


def _plan_attack(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor, aimed = intent.actor, intent.target
    if aimed is None or aimed is actor:
        raise Refusal("fight.needs-target", action=d.system.words.name("action", "attack"))
    if aimed.down:
        raise Refusal("fight.target-down", name=aimed.name)
    means = _weapon(d, actor, keys)
    _check_slot(d, actor, keys)
    if means.kind == "ranged":
        check_stock(d, actor)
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
    targets = [target, *aimed_at(d, action)[1:]]
    struck = _gets_through(d, hit, means, targets)
    for foe in targets if means.kind == "melee" else ():
        engagement.engage(d, actor.id, foe.id)
    if struck:
        deal(d, action, struck, damage=_effect(d, action, "damage", means, hit, struck))
    if means.kind == "ranged":
        use_up(d, actor)


def _gets_through(
    d: Decision, hit: Throw, means: Means, targets: list[Character]
) -> list[Character]:
    """Holds an attack against each defence that it aims at, and uses up the targets' guards."""
    struck, used = [], list[Action]()
    for target in targets:
        guards = guards_of(d.fight, target.id, "defend") if d.state.open_fight else []
        raised = terms_of(("event.term.guard", sum(int(a.keys.get("bonus", 0)) for a in guards)))
        if "dc" in means.values:
            terms = [*terms_of(("event.key.dc", means.number("dc"))), *raised]
            beaten = [hit.check("event.check.threshold", sum_of(terms), who=target, terms=terms)]
        else:
            beaten = [ranges.beats_defence(hit, target, each, raised) for each in means.defences]
        struck += [target] if all(beaten) else []
        used += [guard for guard in guards if guard not in used]
    by_npc = any(d.state.character(a.actor).audience == GM for a in used)
    hide: list[Hidden] = ["checks"] if by_npc else []
    hit.record(
        against=sole(targets), success=bool(struck), hide=[*ranges.veiled(means.owner), *hide]
    )
    for action in used:
        serve(d, action, [target.id for target in targets])
    return struck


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
    targets = aimed_at(d, action) or ([intent.actor] if d.state.open_fight else [])
    if success := _try(d, action, "care", plan.means, sole(targets)):
        deal(d, action, targets, healing=_effect(d, action, "heal", plan.means, success, targets))


def _plan_utility(d: Decision, intent: Intent, keys: Keys) -> Plan:
    means = Means.of(intent.actor, keys)
    return Plan(means, (("test", ranges.success_range(means)),))


def _utility(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    if _try(d, action, "test", plan.means, sole(targets := aimed_at(d, action))):
        deal(d, action, targets)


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
    foes = [d.state.character(who).name for who in engagement.engaged_with(d.fight, actor.id)]
    d.require(not foes, "event.is-engaged", name=actor.name, foes=foes)
    keys["slot"] = _slot_for(d, intent, keys)
    return Plan(Means(actor, keys))


def _move(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    engagement.release(d, intent.actor.id)


def _plan_disengage(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor = intent.actor
    d.require(engagement.engaged_with(d.fight, actor.id), "event.not-engaged", name=actor.name)
    keys["slot"] = _slot_for(d, intent, keys)
    means = Means(actor, {"stat": "agility", "mastery": sheet.SUPPLENESS, **keys})
    return Plan(means, (("disengage", ranges.success_range(means)),))


def _disengage(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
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
        "several" if id in _WITH_EFFECTS else "none",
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


def roll_saved(d: Decision, actor: Character, action: Action) -> None:
    if action.verb not in _WITH_EFFECTS:
        raise only_in_fight(d, action)
    ranges.check_not_paused(d)
    verb, targets = _VERBS[action.verb], aimed_at(d, action)
    own = {key: value for key, value in action.keys.items() if key not in d.riders}
    keys = read_values(d, actor, own, *(key.id for key in ACTIONS[action.verb].parameters))
    intent = Intent(actor, action.verb, sole(targets), own, reaction=False)
    plan = Plan(_weapon(d, actor, keys)) if action.verb == "attack" else verb.plan(d, intent, keys)
    means = plan.means
    ranges.pay_for_focus(d, means)
    if action.verb != "attack":
        verb.carry_out(d, intent, plan, action)
        return
    # A technique with no energy is refused before its first die.
    ranges.effect_range(means)
    if not targets:
        if hit := _try(d, action, "hit", means, None):
            _effect(d, action, "damage", means, hit, [])
        return
    hit = Throw(d, "hit", ranges.success_range(means, targets[0]), actor)
    if struck := _gets_through(d, hit, means, targets):
        deal(d, action, struck, damage=_effect(d, action, "damage", means, hit, struck))
