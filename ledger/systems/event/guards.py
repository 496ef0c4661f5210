"""Defensive actions. Each waits on the stack for the next attack of the turn on its subject."""

from collections.abc import Collection

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.parts.fights import Intent, Signature
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.steps import declare, is_up, mark, marked, needs_target, resolve
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event import budget
from edad.ledger.systems.event.keys import declared
from edad.ledger.systems.event.weapons import Means, read_values

GUARDS = {
    "defend": Signature(declared("with", "bonus", "text"), "optional", covers=True),
    "intercept": Signature(declared("advantage", "text"), "one"),
}


def check_guard(d: Decision, intent: Intent) -> Intent:
    """The guard as it is stored."""
    actor, verb = intent.actor, intent.verb
    target = None if intent.target is actor and "others" not in d.riders else intent.target
    if target is None and verb == "intercept":
        raise needs_target(d, verb)
    if target and target.down:
        raise Refusal("event.nobody-to-guard", name=target.name)
    keys = read_values(d, actor, intent.keys, *(key.id for key in GUARDS[verb].parameters))
    if bonus := Means.of(actor, keys).number("bonus"):
        keys["bonus"] = bonus
    budget.check(d, actor, verb)
    if verb == "intercept" and "advantage" not in keys:
        d.warn("event.free-interception")
    return intent._replace(target=target, keys={key: str(value) for key, value in keys.items()})


def guard(d: Decision, intent: Intent) -> None:
    actor, verb, target, keys, _ = check_guard(d, intent)
    budget.spend(d, actor, verb)
    declare(d, actor, verb, target, keys, reaction=True, public=("text", "advantage"))


def guards_of(fight: Fight, subject: CharacterId, verb: str) -> list[Action]:
    return [a for a in fight.stack if a.verb == verb and subject in _subjects(fight, a)]


def _subjects(fight: Fight, guard: Action) -> list[CharacterId]:
    """Those whom it has yet to serve."""
    served = marked(fight.marks, f"served.{guard.entry}")
    return [who for who in guard.targets or [guard.actor] if who not in served]


def _serves(d: Decision, guard: Action, *, besides: Collection[CharacterId] = ()) -> bool:
    left = (who for who in _subjects(d.fight, guard) if who not in besides)
    return is_up(d.state, guard.actor) and any(is_up(d.state, who) for who in left)


def _end(d: Decision, guard: Action, *, lost: bool) -> None:
    mark(d, None, {f"served.{guard.entry}": None})
    resolve(d, guard, lost=lost)


def serve(d: Decision, guard: Action, attacked: Collection[CharacterId]) -> None:
    """A defence of several stays for those who have not been attacked."""
    if _serves(d, guard, besides=attacked):
        key = f"served.{guard.entry}"
        mark(d, None, {key: tuple(dict.fromkeys([*marked(d.fight.marks, key), *attacked]))})
    else:
        _end(d, guard, lost=False)


def drop_guards(d: Decision, *, every: bool) -> None:
    """Those that can no longer serve or, once the turn is over, `every` one."""
    for action in list(d.fight.stack):
        if every or not _serves(d, action):
            _end(d, action, lost=f"served.{action.entry}" not in d.fight.marks)
