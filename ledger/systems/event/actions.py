"""The actions of one's own turn. Each is resolved as soon as it is declared."""

from collections.abc import Callable, Iterable

from edad.ledger.characters.health import heal, wound
from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import Intent
from edad.ledger.core.figures import sum_of
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import Hidden, Throw, terms_of
from edad.ledger.fights.steps import declare, remark, resolve
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import budget, ranges, sheet
from edad.ledger.systems.event.guards import guards_of
from edad.ledger.systems.event.options import BARE_HANDS
from edad.ledger.systems.event.weapons import (
    EFFECT_KEYS,
    KINDS,
    MAGIC,
    ROLL_KEYS,
    Means,
    items_of,
    read_values,
    stats_label,
)

Keys = dict[str, Stat]
# In metres, the smallest action first.
REACH = {"move": {"secondary": 15, "main": 30}, "disengage": {"secondary": 10, "main": 20}}
_WEAPONS = tuple(kind for kind in KINDS if kind not in MAGIC)


def _declare(
    d: Decision,
    intent: Intent,
    keys: Keys,
    means: Means,
    slots: Iterable[tuple[str, str]] = (),
) -> Action:
    actor, target = intent.actor, intent.target
    budget.spend(d, actor, means.slot)
    # A threshold that stands in for an NPC's defence is the GM's, as the defence is.
    hidden = "secret" in keys or (intent.verb == "attack" and target and target.audience == GM)
    stored = {key: str(value) for key, value in keys.items()}
    action = declare(
        d, actor, intent.verb, target, stored, slots=slots, secret=["dc"] if hidden else []
    )
    ranges.pay_for_focus(d, means)
    return action


def _armed(actor: Character, keys: Keys, *preferred: tuple[str, ...]) -> Means:
    """With nothing named, the first item of the kinds that are `preferred`, in their order."""
    usual = [item for kinds in preferred for item in items_of(actor, *kinds)]
    if usual and not keys.keys() & {"with", "kind"}:
        keys["with"] = usual[0]
    return Means.of(actor, keys)


def _effect(
    d: Decision, action: Action, purpose: str, means: Means, success: Throw, target: Character
) -> int:
    mark_up = terms_of(("event.term.mark-up", success.total // 10))
    throw = Throw(d, purpose, ranges.effect_range(means), means.owner, action, mark_up)
    throw.record(against=target, hide=ranges.veiled(means.owner))
    return int(throw.total)


def _attack(d: Decision, intent: Intent, keys: Keys) -> None:
    actor, aimed = intent.actor, intent.target
    if aimed is None or aimed is actor:
        raise Refusal("fight.needs-target", action=d.system.words.name("action", "attack"))
    if aimed.down:
        raise Refusal("fight.target-down", name=aimed.name)
    means = _armed(actor, keys, _WEAPONS, MAGIC)
    if not means.kind:
        bare: Keys = {"kind": "melee", "percent": BARE_HANDS.number(d.state)}
        means = Means(actor, {**bare, **means.values})
    ahead = [a for a in guards_of(d.fight, aimed.id, "intercept") if a.actor != actor.id][:1]
    target = d.state.character(ahead[0].actor) if ahead else aimed
    granted = [step for a in ahead for step in Means(target, a.keys).words("advantage")]
    expression = ranges.success_range(means, target, granted)
    slots = (("hit", expression), ("damage", ranges.effect_range(means)))
    action = _declare(d, intent, keys, means, slots)
    for interception in ahead:
        remark(d, "event.intercepts", target, aimed)
        resolve(d, interception)
    hit = Throw(d, "hit", expression, actor, action)
    lands = _gets_through(d, hit, means, target)
    if means.kind == "melee":
        budget.engage(d, actor.id, target.id)
    if lands:
        wound(d, target, _effect(d, action, "damage", means, hit, target))
    resolve(d, action)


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


def _heal(d: Decision, intent: Intent, keys: Keys) -> None:
    actor, target = intent.actor, intent.target or intent.actor
    means = _armed(actor, keys, ("divine",), ("arcane",))
    if not means.kind:
        raise Refusal("event.nothing-to-heal-with", name=actor.name)
    slots = (("care", ranges.success_range(means)), ("heal", ranges.effect_range(means)))
    action = _declare(d, intent, keys, means, slots)
    if success := _try(d, action, "care", means, target):
        heal(d, target, _effect(d, action, "heal", means, success, target))
    resolve(d, action)


def _utility(d: Decision, intent: Intent, keys: Keys) -> None:
    means = Means.of(intent.actor, keys)
    action = _declare(d, intent, keys, means, [("test", ranges.success_range(means))])
    _try(d, action, "test", means, intent.target)
    resolve(d, action)


def _slot_for(d: Decision, intent: Intent, keys: Keys) -> str:
    """The smallest action that serves, of those that are left."""
    reach, distance = REACH[intent.verb], int(keys.get("distance", 0))
    allowed = [str(keys["slot"])] if "slot" in keys else list(reach)
    most = reach[allowed[-1]]
    d.require(distance <= most, "event.too-far", distance=distance, most=most)
    serving = [slot for slot in allowed if distance <= reach[slot]] or allowed[-1:]
    free = budget.free_slots(d.fight, intent.actor.id)
    return next((slot for slot in serving if slot in free), serving[-1])


def _move(d: Decision, intent: Intent, keys: Keys) -> None:
    actor = intent.actor
    foes = [d.state.character(who).name for who in budget.engaged_with(d.fight, actor.id)]
    d.require(not foes, "event.is-engaged", name=actor.name, foes=foes)
    keys["slot"] = _slot_for(d, intent, keys)
    action = _declare(d, intent, keys, Means(actor, keys))
    budget.release(d, actor.id)
    resolve(d, action)


def _disengage(d: Decision, intent: Intent, keys: Keys) -> None:
    actor = intent.actor
    foes = [d.state.character(who) for who in budget.engaged_with(d.fight, actor.id)]
    d.require(foes, "event.not-engaged", name=actor.name)
    keys["slot"] = _slot_for(d, intent, keys)
    means = Means(actor, {"stat": "agility", "mastery": sheet.SUPPLENESS, **keys})
    expression = ranges.success_range(means)
    action = _declare(d, intent, keys, means, [("disengage", expression)])
    throw = Throw(d, "disengage", expression, actor, action)
    if foes and "dc" not in keys:
        hardest = max(foes, key=lambda foe: sum_of(sheet.defence_terms(foe, "melee")))
        ranges.beats_defence(throw, hardest, "melee")
    hide = ranges.meet_threshold(throw, means)
    if any(foe.audience == GM for foe in foes) and "dc" not in keys:
        hide.append("checks")
    throw.record(for_success=True, hide=hide)
    if all(check.passed for check in throw.checks):
        budget.release(d, actor.id)
    resolve(d, action)


_ACTIONS: dict[str, tuple[Callable[[Decision, Intent, Keys], None], tuple[str, ...]]] = {
    "attack": (_attack, (*ROLL_KEYS, "defence", *EFFECT_KEYS)),
    "heal": (_heal, (*ROLL_KEYS, *EFFECT_KEYS)),
    "utility": (_utility, (*ROLL_KEYS, "secret", "energy")),
    "move": (_move, ("distance",)),
    "disengage": (_disengage, ("distance", "dc", "focus", "advantage", "disadvantage")),
}
VERBS = tuple(_ACTIONS)


def perform(d: Decision, intent: Intent, verb: str) -> None:
    action, allowed = _ACTIONS[verb]
    keys = read_values(d, intent.actor, intent.keys, *allowed, "slot", "text")
    action(d, intent._replace(verb=verb), keys)
