"""Which group plays first, and who plays first within it."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import groupby

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId, pick
from edad.ledger.fights.steps import is_up, mark, marked
from edad.ledger.fights.turns import Seat, outranks, seats


def _agility(d: Decision, who: CharacterId) -> int:
    return d.system.sheets.stat(d.state.character(who), "agility")


def _by_side(d: Decision, order: list[CharacterId]) -> list[list[CharacterId]]:
    groups: dict[str, list[CharacterId]] = {}
    for who in order:
        groups.setdefault(d.fight.fighters[who].side, []).append(who)
    return list(groups.values())


def ambusher(d: Decision, named: str | None) -> str | None:
    """The side that is named, or else the only one that is not surprised."""
    surprised = {fighter.side: fighter.surprised for fighter in d.fight.fighters.values()}
    if named is not None:
        side = pick("side", named, ((side, side) for side in surprised), surprised)
        d.require(not surprised[side], "groups.surprised-ambusher", side=side)
        return side
    alert = [side for side in surprised if not surprised[side]]
    if 1 < len(alert) < len(surprised):
        d.warn("groups.whose-ambush", sides=alert)
    return alert[0] if len(alert) == 1 else None


def _quickest_first(d: Decision, group: list[CharacterId]) -> list[CharacterId]:
    """Sorting is stable, which settles ties."""
    named = (who for who in d.fight.fighters if who in group)
    return sorted(named, key=lambda who: -_agility(d, who))


def by_agility(d: Decision, first: str | None) -> list[CharacterId]:
    """With no side to put `first`, the surprised play last, so as not to open the fight."""

    def rank(group: list[CharacterId]) -> tuple[bool, Fraction]:
        counted = [who for who in group if is_up(d.state, who)] or group
        mean = Fraction(sum(_agility(d, who) for who in counted), len(counted))
        member = d.fight.fighters[group[0]]
        return member.surprised if first is None else member.side != first, -mean

    groups = sorted(_by_side(d, d.fight.present()), key=rank)
    return [who for group in groups for who in _quickest_first(d, group)]


def follow_agility(d: Decision, members: Iterable[CharacterId], *, follows: bool) -> None:
    """Notes whether their groups are sorted again at each round, or keep a chosen order."""
    sides = [d.fight.fighters[who].side for who in members]
    noted = dict.fromkeys([*marked(d.fight.marks, "by-agility"), *sides])
    mark(d, None, {"by-agility": tuple(s for s in noted if follows or s not in sides) or None})


def sort_members(d: Decision) -> None:
    """Each group keeps the places that it has."""
    fight, order = d.fight, seats(d.fight)
    queues = {}
    for group in _by_side(d, order):
        side = fight.fighters[group[0]].side
        follows = side in marked(fight.marks, "by-agility")
        queues[side] = iter(_quickest_first(d, group) if follows else group)
    mark(d, None, {"seats": tuple(next(queues[fight.fighters[who].side]) for who in order)})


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
        return outranks(fight, who, other, _agility(d, who) - _agility(d, other))

    return {*filter(is_slower, filter(fight.holds, group)), *behind}.__contains__
