"""Defensive actions. Each waits on the stack for the next attack of the turn on its subject."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.fight_rules import Intent
from edad.ledger.core.model import CharacterId
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.steps import declare, is_up, resolve
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event.budget import spend
from edad.ledger.systems.event.weapons import Means, read_values

GUARD_KEYS = {"defend": ("with", "bonus", "text"), "intercept": ("advantage", "text")}


def guard(d: Decision, intent: Intent, verb: str) -> None:
    actor = intent.actor
    target = None if intent.target is actor else intent.target
    if target is None and verb == "intercept":
        raise Refusal("fight.needs-target", action=d.system.words.name("action", verb))
    if target and target.down:
        raise Refusal("event.nobody-to-guard", name=target.name)
    keys = read_values(d, actor, intent.keys, *GUARD_KEYS[verb])
    if bonus := Means.of(actor, keys).number("bonus"):
        keys["bonus"] = bonus
    spend(d, actor, verb)
    stored = {key: str(value) for key, value in keys.items()}
    declare(d, actor, verb, target, stored, reaction=True, public=("text", "advantage"))


def guards_of(fight: Fight, subject: CharacterId, verb: str) -> list[Action]:
    return [a for a in fight.stack if a.verb == verb and (a.target or a.actor) == subject]


def drop_guards(d: Decision, *, every: bool) -> None:
    """Those that can no longer serve or, once the turn is over, `every` one."""
    for action in list(d.fight.stack):
        serves = is_up(d.state, action.actor) and is_up(d.state, action.target or action.actor)
        if every or not serves:
            resolve(d, action, lost=True)
