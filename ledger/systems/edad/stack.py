"""The stack resolves, last declared first."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.fights.steps import is_possible, is_up, remark, resolve
from edad.ledger.health.wounds import wound
from edad.ledger.systems.edad import manoeuvres, rage, readying, skills
from edad.ledger.systems.edad.blows import Attack, Guard, wielded_in
from edad.ledger.systems.edad.guards import GUARDS
from edad.ledger.systems.edad.sheet import Sheet

_EFFECTS = {
    "cast": manoeuvres.cast,
    "feint": manoeuvres.feint,
    "move": manoeuvres.move,
    "test": skills.use,
    "draw": readying.draw,
    "reload": readying.reload,
    "don": readying.don,
    "rage": rage.rage,
    "recover": rage.recover,
    "pass": rage.recover,
}
_RESTFUL = ("pass", "recover", "draw", "rage")


def resolve_stack(d: Decision) -> None:
    guards: dict[CharacterId, list[Guard]] = {}
    waiting: list[tuple[Action, bool]] = []
    for action in reversed(list(d.fight.stack)):
        if _is_lost(d, action):
            resolve(d, action, lost=True)
        elif action.verb in GUARDS:
            guards.setdefault(action.actor, []).append(Guard(action))
            waiting.append((action, _strains(d, action)))
        else:
            carry_out(d, action, guards)
    for action, strains in waiting:
        _finish(d, action, strains=strains)


def carry_out(d: Decision, action: Action, guards: dict[CharacterId, list[Guard]]) -> None:
    strains = _strains(d, action)
    if action.verb == "attack" and action.target:
        Attack(d, action, d.state.character(action.target), guards.get(action.target, [])).resolve()
    else:
        _EFFECTS[action.verb](d, action, Sheet(d.state, _actor(d, action)))
    _finish(d, action, strains=strains)


def _actor(d: Decision, action: Action) -> Character:
    return d.state.character(action.actor)


def _is_lost(d: Decision, action: Action) -> bool:
    actor = _actor(d, action)
    # A skill such as medicine may be used on the fallen.
    tends = action.verb == "test" and all(map(d.fight.holds, action.targets))
    if not (is_up(d.state, actor.id) if tends else is_possible(d, action)):
        return True
    if "asleep" in actor.conditions and action.verb != "pass" and "asleep" not in action.keys:
        return True
    if action.verb in readying.KINDS:
        return action.keys["with"] not in readying.put_away(Sheet(d.state, actor), action.verb)
    return not wielded_in(d, action).is_ready


def _strains(d: Decision, action: Action) -> bool:
    """Only one who is hard to kill can still be acting with no hit points left."""
    return action.verb not in _RESTFUL and d.system.sheets.hp(d.state, _actor(d, action)) <= 0


def _finish(d: Decision, action: Action, *, strains: bool) -> None:
    if strains and not (actor := _actor(d, action)).down:
        remark(d, "edad.did.strain", actor, audience=actor.audience)
        wound(d, actor, 1)
    resolve(d, action)
