"""Who is engaged with whom, and who is out of whose reach. There is no map: moves settle both."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.steps import is_up, mark, marked
from edad.ledger.systems.percentile.actions import MOVES, is_melee


def engaged_with(fight: Fight, who: CharacterId) -> tuple[CharacterId, ...]:
    return marked(fight.fighters[who].marks, "engaged")


def away_from(fight: Fight, who: CharacterId) -> tuple[CharacterId, ...]:
    """Those who have not moved since `who` disengaged."""
    return marked(fight.fighters[who].marks, "away")


def may_reach(fight: Fight, who: CharacterId, target: CharacterId) -> bool:
    """Now, or by what has been declared so far."""
    return who not in away_from(fight, target) or any(
        (a.actor == who and a.verb in MOVES)
        or (a.actor, a.target, is_melee(a)) == (target, who, True)
        for a in fight.stack
    )


def _strike_off(d: Decision, who: CharacterId, key: str, other: CharacterId) -> None:
    listed = marked(d.fight.fighters[who].marks, key)
    mark(d, who, {key: tuple(each for each in listed if each != other) or None})


def engage(d: Decision, one: CharacterId, other: CharacterId) -> None:
    for who, foe in ((one, other), (other, one)):
        _strike_off(d, who, "away", foe)
        mark(d, who, {"engaged": tuple(dict.fromkeys([*engaged_with(d.fight, who), foe]))})


def _release(d: Decision, who: CharacterId) -> None:
    for foe in engaged_with(d.fight, who):
        _strike_off(d, foe, "engaged", who)
    mark(d, who, {"engaged": None})


def moved(d: Decision, who: CharacterId) -> None:
    _release(d, who)
    for other in d.fight.fighters:
        _strike_off(d, other, "away", who)


def break_away(d: Decision, who: CharacterId) -> None:
    fight = d.fight
    side = fight.fighters[who].side
    foes = tuple(other for other in fight.present() if fight.fighters[other].side != side)
    mark(d, who, {"away": foes or None})


def release_the_fallen(d: Decision) -> None:
    for who in d.fight.fighters:
        if not is_up(d.state, who):
            _release(d, who)
