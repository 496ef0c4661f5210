"""Who is engaged with whom, for the systems that keep track of it."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.steps import is_up, mark, marked


def engaged_with(fight: Fight, who: CharacterId) -> tuple[CharacterId, ...]:
    return marked(fight.fighters[who].marks, "engaged")


def add_foe(d: Decision, who: CharacterId, foe: CharacterId) -> None:
    mark(d, who, {"engaged": tuple(dict.fromkeys([*engaged_with(d.fight, who), foe]))})


def engage(d: Decision, one: CharacterId, other: CharacterId) -> None:
    for who, foe in ((one, other), (other, one)):
        add_foe(d, who, foe)


def release(d: Decision, who: CharacterId) -> None:
    for foe in engaged_with(d.fight, who):
        others = tuple(other for other in engaged_with(d.fight, foe) if other != who)
        mark(d, foe, {"engaged": others or None})
    mark(d, who, {"engaged": None})


def release_the_fallen(d: Decision) -> None:
    for who in d.fight.fighters:
        if not is_up(d.state, who):
            release(d, who)
