"""Actions that cost more points than were left. They stay on the stack until they are paid for."""

from collections.abc import Mapping

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.effects import complete
from edad.ledger.fights.pools import full, pay
from edad.ledger.fights.steps import is_possible, is_up, mark, remark, resolve
from edad.ledger.messages import Typed

# What comes back at the end of one's turn. Energy does not.
POINTS = ("rapidity", "velocity", "celerity")


def owed(fight: Fight, action: Action) -> dict[str, int]:
    marks = fight.fighters[action.actor].marks
    noted = {pool: marks.get(f"owed.{action.entry}.{pool}") for pool in POINTS}
    return {pool: amount for pool, amount in noted.items() if isinstance(amount, int)}


def _note(d: Decision, action: Action, debt: Mapping[str, int]) -> None:
    marks = {f"owed.{action.entry}.{pool}": debt.get(pool) for pool in POINTS}
    mark(d, action.actor, marks, d.state.character(action.actor).audience)


def require_stock(d: Decision, who: Character, prices: Mapping[str, int]) -> dict[str, int]:
    """The prices that can be paid some day. A pool with no stock would be waited on for ever."""
    payable = {pool: n for pool, n in prices.items() if not n or full(d.fight, who.id, pool)}
    for pool in prices:
        name = d.system.words.name("resource", pool)
        stat = Typed(f"groups.key.{pool}", pool)
        d.require(pool in payable, "groups.no-such-points", name=who.name, pool=name, stat=stat)
    return payable


def put_off(d: Decision, action: Action, debt: Mapping[str, int]) -> None:
    _note(d, action, debt)
    verb = d.system.words.label("action", action.verb)
    remark(d, "groups.waits", d.state.character(action.actor), words={"verb": verb})


def resume(d: Decision, who: CharacterId) -> bool:
    """Pays toward each of a fighter's waiting actions, oldest first. False if there are none."""
    waiting = [action for action in d.fight.stack if action.actor == who]
    for action in waiting:
        debt = pay(d, who, owed(d.fight, action)) if is_possible(d, action) else {}
        if debt:
            put_off(d, action, debt)
        else:
            _note(d, action, {})
            complete(d, action)
    return bool(waiting)


def drop_those_of_the_fallen(d: Decision) -> None:
    for action in [action for action in d.fight.stack if not is_up(d.state, action.actor)]:
        _note(d, action, {})
        resolve(d, action, lost=True)
