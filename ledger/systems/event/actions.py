"""Declares a turn's action or an interruption, pays for it, and has it carried out at once."""

from collections.abc import Callable
from typing import NamedTuple

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Aim, Price
from edad.ledger.core.parts.fights import Intent, Preview, Signature, only_in_fight
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.fights.pools import priced
from edad.ledger.fights.steps import aimed_at, declare, resolve, sole
from edad.ledger.systems.event import budget, moves, ranges, rolls
from edad.ledger.systems.event.guards import guards_of
from edad.ledger.systems.event.keys import (
    EFFECT_KEYS,
    ROLL_KEYS,
    declared,
)
from edad.ledger.systems.event.weapons import Keys, Means, Plan, read_values

INTERRUPT = "interrupt"
_WITH_EFFECTS = ("attack", "heal", "utility")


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


class _Verb(NamedTuple):
    plan: Callable[[Decision, Intent, Keys], Plan]
    # True when the action stays on the stack.
    carry_out: Callable[[Decision, Intent, Plan, Action], bool | None]
    keys: tuple[str, ...]
    aim: Aim = "none"


_VERBS = {
    "attack": _Verb(rolls.plan_attack, rolls.attack, (*ROLL_KEYS, "defence", *EFFECT_KEYS), "one"),
    "heal": _Verb(rolls.plan_heal, rolls.heal, (*ROLL_KEYS, *EFFECT_KEYS), "optional"),
    "utility": _Verb(
        rolls.plan_utility, rolls.utility, (*ROLL_KEYS, "secret", "energy"), "optional"
    ),
    "move": _Verb(moves.plan_move, moves.move, ("distance",)),
    "disengage": _Verb(
        moves.plan_disengage,
        moves.disengage,
        ("distance", "dc", "focus", "advantage", "disadvantage"),
    ),
    INTERRUPT: _Verb(rolls.plan_interruption, rolls.interrupt, ROLL_KEYS, "one"),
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
    if action.verb == "attack":
        rolls.attack_outside_fight(d, actor, action, keys)
        return
    intent = Intent(actor, action.verb, sole(targets), own, reaction=False)
    plan = verb.plan(d, intent, keys)
    ranges.pay_for_focus(d, plan.means)
    verb.carry_out(d, intent, plan, action)
