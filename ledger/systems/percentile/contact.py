"""Who is in contact, and who is out of whose reach. There is no map: moves settle both."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.engagement import add_foe, engaged_with, release
from edad.ledger.fights.steps import counted, mark, marked
from edad.ledger.systems.percentile.actions import FLIGHTS, MOVES, PURSUITS, is_melee, metres_of


def in_contact(fight: Fight, who: CharacterId, target: CharacterId) -> bool:
    """Engaged, unless the target has declared a move."""
    leaves = any(a.actor == target and a.verb in MOVES and metres_of(a) for a in fight.stack)
    return target in engaged_with(fight, who) and not leaves


def away_from(fight: Fight, who: CharacterId) -> tuple[CharacterId, ...]:
    """Those who have yet to catch up with `who`."""
    return marked(fight.fighters[who].marks, "away")


def gap(fight: Fight, who: CharacterId, target: CharacterId) -> int:
    """The metres that `who` must cover to strike."""
    if who not in away_from(fight, target):
        return 0
    # Release 0.1.0 noted no metres, and any move caught up.
    return counted(fight, target, f"lead.{who}") or 1


def gap_as_declared(fight: Fight, who: CharacterId, target: CharacterId) -> int:
    """Less the moves that `who` has declared. None is left if the target is coming to strike."""
    if any((a.actor, a.target) == (target, who) and is_melee(a) for a in fight.stack):
        return 0
    return max(0, gap(fight, who, target) - _pursuit(fight, who))


def will_outrun(fight: Fight, who: CharacterId, target: CharacterId, charge: int) -> bool:
    """Whether a flight that the target has declared takes them beyond this round's moves."""
    fled = sum(metres_of(a) for a in fight.stack if a.actor == target and _flees(fight, a, who))
    return fled > 0 and gap(fight, who, target) + fled > _pursuit(fight, who) + charge


def _pursuit(fight: Fight, who: CharacterId) -> int:
    return sum(metres_of(a) for a in fight.stack if a.actor == who and a.verb in PURSUITS)


def _flees(fight: Fight, move: Action, other: CharacterId) -> bool:
    is_foe = fight.fighters[other].side != fight.fighters[move.actor].side
    return move.verb in FLIGHTS and is_foe and other != move.target


def _set_gap(d: Decision, who: CharacterId, target: CharacterId, metres: int) -> None:
    behind = dict.fromkeys([*away_from(d.fight, target), who])
    away = tuple(other for other in behind if other != who or metres > 0)
    mark(d, target, {"away": away or None, f"lead.{who}": metres if metres > 0 else None})


def engage(d: Decision, one: CharacterId, other: CharacterId) -> None:
    for who, foe in ((one, other), (other, one)):
        _set_gap(d, foe, who, 0)
        add_foe(d, who, foe)


def moved(d: Decision, move: Action) -> None:
    fight, who, metres = d.fight, move.actor, metres_of(move)
    if not metres:
        return
    release(d, who)
    for other in fight.fighters:
        if move.verb in PURSUITS:
            _set_gap(d, who, other, gap(fight, who, other) - metres)
        if other == move.target and move.verb != "charge":
            _set_gap(d, other, who, gap(fight, other, who) - metres)
        elif fight.holds(other) and _flees(fight, move, other):
            _set_gap(d, other, who, gap(fight, other, who) + metres)
