"""The actions that are rolled with a weapon, a technique or an attribute.

Each has a `plan_` function, which checks it, and another that carries it out.
"""

from edad.ledger.characters.ammunition import check_stock, use_up
from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.fights import engagement
from edad.ledger.fights.riders import deal
from edad.ledger.fights.steps import aimed_at, needs_target, remark, resolve, sole, standing_target
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import budget, ranges
from edad.ledger.systems.event.guards import guards_of, serve
from edad.ledger.systems.event.keys import (
    KINDS,
    MAGIC,
    stats_label,
)
from edad.ledger.systems.event.options import BARE_HANDS
from edad.ledger.systems.event.weapons import Keys, Means, Plan, items_of, read_values

_WEAPONS = tuple(kind for kind in KINDS if kind not in MAGIC)


def _armed(actor: Character, keys: Keys, *preferred: tuple[str, ...]) -> Means:
    """With nothing named, the first item of the kinds that are `preferred`, in their order."""
    usual = [item for kinds in preferred for item in items_of(actor, *kinds)]
    if usual and not keys.keys() & {"with", "kind"}:
        keys["with"] = usual[0]
    return Means.of(actor, keys)


def _weapon(d: Decision, actor: Character, keys: Keys) -> Means:
    means = _armed(actor, keys, _WEAPONS, MAGIC)
    bare: Keys = {"kind": "melee", "percent": BARE_HANDS.number(d.state)}
    return means if means.kind else Means(actor, {**bare, **means.values})


def _check_slot(d: Decision, actor: Character, keys: Keys) -> None:
    """Only its description makes a weapon, a technique or a named action secondary."""
    slots = [Means.of(actor, {"with": keys["with"]} if "with" in keys else {}).slot]
    if (saved := actor.actions.get(d.riders.get("name", ""))) and "slot" in saved.keys:
        slots.append(str(read_values(d, actor, {"slot": saved.keys["slot"]}, "slot")["slot"]))
    d.require(keys.get("slot") != "secondary" or "secondary" in slots, "event.main-only")


def _roll_for_success(
    d: Decision, action: Action, purpose: str, means: Means, target: Character | None
) -> Throw | None:
    """A roll against the GM's threshold. None if it fails; with no threshold, it cannot."""
    throw = Throw(d, purpose, ranges.success_range(means), means.owner, action)
    hide = ranges.meet_threshold(throw, means)
    throw.record(against=target, subject=stats_label(means.stats), for_success=True, hide=hide)
    return throw if all(check.passed for check in throw.checks) else None


def _roll_effect(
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


def _who_takes_it(
    d: Decision, actor: Character, aimed: Character
) -> tuple[Character, list[Action]]:
    """Who takes a blow, and the interception that makes it so. A blow at several has none."""
    guards = [] if "others" in d.riders else guards_of(d.fight, aimed.id, "intercept")
    ahead = [a for a in guards if a.actor != actor.id][:1]
    return d.state.character(ahead[0].actor) if ahead else aimed, ahead


def plan_attack(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor, aimed = intent.actor, standing_target(d, intent)
    means = _weapon(d, actor, keys)
    _check_slot(d, actor, keys)
    if means.kind == "ranged":
        check_stock(d, actor)
    target, ahead = _who_takes_it(d, actor, aimed)
    granted = [step for a in ahead for step in Means(target, a.keys).words("advantage")]
    expression = ranges.success_range(means, target, granted)
    return Plan(means, (("hit", expression), ("damage", ranges.effect_range(means))))


def attack(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    actor, aimed, means = intent.actor, intent.target, plan.means
    assert aimed is not None
    target, ahead = _who_takes_it(d, actor, aimed)
    for interception in ahead:
        remark(d, "event.intercepts", target, aimed)
        resolve(d, interception)
    hit = Throw(d, "hit", dict(plan.slots)["hit"], actor, action)
    targets = [target, *aimed_at(d, action)[1:]]
    struck = _gets_through(d, hit, means, targets)
    for foe in targets if means.kind == "melee" else ():
        engagement.engage(d, actor.id, foe.id)
    if struck:
        deal(d, action, struck, damage=_roll_effect(d, action, "damage", means, hit, struck))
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


def attack_outside_fight(d: Decision, actor: Character, action: Action, keys: Keys) -> None:
    """With no target, it is rolled against the GM's threshold, if there is one."""
    means, targets = _weapon(d, actor, keys), aimed_at(d, action)
    ranges.pay_for_focus(d, means)
    # A technique with no energy is refused before its first die.
    ranges.effect_range(means)
    if not targets:
        if hit := _roll_for_success(d, action, "hit", means, None):
            _roll_effect(d, action, "damage", means, hit, [])
        return
    hit = Throw(d, "hit", ranges.success_range(means, targets[0]), actor)
    if struck := _gets_through(d, hit, means, targets):
        deal(d, action, struck, damage=_roll_effect(d, action, "damage", means, hit, struck))


def plan_heal(d: Decision, intent: Intent, keys: Keys) -> Plan:
    means = _armed(intent.actor, keys, ("divine",), ("arcane",))
    if not means.kind:
        raise Refusal("event.nothing-to-heal-with", name=intent.actor.name)
    if "with" in keys:
        _check_slot(d, intent.actor, keys)
    return Plan(
        means, (("care", ranges.success_range(means)), ("heal", ranges.effect_range(means)))
    )


def heal(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    targets = aimed_at(d, action) or ([intent.actor] if d.state.open_fight else [])
    if success := _roll_for_success(d, action, "care", plan.means, sole(targets)):
        deal(
            d,
            action,
            targets,
            healing=_roll_effect(d, action, "heal", plan.means, success, targets),
        )


def plan_utility(d: Decision, intent: Intent, keys: Keys) -> Plan:
    means = Means.of(intent.actor, keys)
    return Plan(means, (("test", ranges.success_range(means)),))


def utility(d: Decision, intent: Intent, plan: Plan, action: Action) -> None:
    if _roll_for_success(d, action, "test", plan.means, sole(targets := aimed_at(d, action))):
        deal(d, action, targets)


def plan_interruption(d: Decision, intent: Intent, keys: Keys) -> Plan:
    actor, target = intent.actor, intent.target
    if target is None or target is actor:
        raise needs_target(d, intent.verb)
    acts = target.id in d.fight.may_act and budget.free_slots(d.fight, target.id)
    d.require(acts, "event.nothing-to-interrupt", name=target.name)
    means = Means.of(actor, keys) if "stat" in keys else _armed(actor, keys, _WEAPONS, MAGIC)
    if not (means.kind or means.word("stat")):
        means = Means(actor, {"kind": "melee", **means.values})
    return Plan(means, (("test", ranges.success_range(means)),))


def interrupt(d: Decision, intent: Intent, plan: Plan, action: Action) -> bool:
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
