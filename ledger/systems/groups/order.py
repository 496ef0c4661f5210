"""Which group plays first, and who plays first within it."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.fights.steps import is_up
from edad.ledger.fights.turns import Seat, named_first, seats


def _agility(d: Decision, who: CharacterId) -> int:
    return d.system.sheets.stat(d.state.character(who), "agility")


def _by_side(d: Decision, order: list[CharacterId]) -> list[list[CharacterId]]:
    groups: dict[str, list[CharacterId]] = {}
    for who in order:
        groups.setdefault(d.fight.fighters[who].side, []).append(who)
    return list(groups.values())


def by_agility(d: Decision) -> list[CharacterId]:
    """The surprised play after the others. Sorting is stable, which settles ties."""

    def rank(group: list[CharacterId]) -> tuple[bool, Fraction]:
        counted = [who for who in group if is_up(d.state, who)] or group
        mean = Fraction(sum(_agility(d, who) for who in counted), len(counted))
        return d.fight.fighters[group[0]].surprised, -mean

    groups = sorted(_by_side(d, d.fight.present()), key=rank)
    return [who for group in groups for who in sorted(group, key=lambda who: -_agility(d, who))]


def as_stated(d: Decision, order: list[CharacterId]) -> list[CharacterId]:
    """The GM's order. The fallen and the absent, who need not be named, stay with their group."""
    fighters = d.fight.fighters
    up = [who for who in order if is_up(d.state, who)]
    runs = [side for side, _ in groupby(fighters[who].side for who in up)]
    everyone = list(dict.fromkeys([*order, *seats(d.fight)]))
    if len(runs) > len(set(runs)):
        d.warn("groups.split", sides=[side for side in dict.fromkeys(runs) if runs.count(side) > 1])
        return everyone
    sides = list(dict.fromkeys([*runs, *(fighters[who].side for who in everyone)]))
    return sorted(everyone, key=lambda who: sides.index(fighters[who].side))


def place_of(d: Decision, who: CharacterId) -> Callable[[Seat], bool]:
    """Which seats a newcomer goes before: by Agility in its group, and a new group is last."""
    fight = d.fight
    others = [seat for seat in seats(fight) if seat != who]
    group = [seat for seat in others if fight.fighters[seat].side == fight.fighters[who].side]
    behind = others[others.index(group[-1]) + 1 :] if group else []

    def is_slower(other: CharacterId) -> bool:
        lead = _agility(d, who) - _agility(d, other)
        return lead > 0 or (lead == 0 and named_first(fight, who, other))

    return {*filter(is_slower, filter(fight.holds, group)), *behind}.__contains__
