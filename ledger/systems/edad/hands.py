"""What two hands can hold."""

from collections.abc import Sequence
from itertools import product

from edad.ledger.core.figures import sum_of
from edad.ledger.core.numbers import Amount
from edad.ledger.systems.edad.sheet import Sheet

HELD = ("weapon", "shield")
_MAIN_HAND, _OFF_HAND = 2, 1
# A weapon and a shield for each hand.
_MOST_HELD = 4


def allowances(sheet: Sheet) -> dict[str, Amount]:
    return {"main": _MAIN_HAND, "off": _OFF_HAND + sum_of(sheet.feat_parts("off-hand"))}


def takes_both(sheet: Sheet, item: str) -> bool:
    return sheet.gear(item).two_handed or sum_of(sheet.item_load(item)) > _MAIN_HAND


def grip(sheet: Sheet, items: Sequence[str]) -> dict[str, str] | None:
    """The hand for each item ("main", "off" or "both"), or None if they cannot all be held."""
    if any(takes_both(sheet, item) for item in items):
        return {items[0]: "both"} if len(items) == 1 else None
    if len(items) > _MOST_HELD:
        return None
    room = allowances(sheet)
    # The first weapon is tried in the main hand, and everything else in the other one first.
    items = sorted(items, key=lambda item: sheet.gear(item).kind != "weapon")
    tries = [("off", "main") if index else ("main", "off") for index in range(len(items))]
    for hands in product(*tries):
        tried = dict(zip(items, hands, strict=True))
        if all(_fit(sheet, [i for i in items if tried[i] == hand], room[hand]) for hand in room):
            return tried
    return None


def _fit(sheet: Sheet, items: list[str], allowance: Amount) -> bool:
    """A hand holds one thing, and its forearm a shield that is not heavy."""
    gears = [sheet.gear(item) for item in items]
    if len({gear.kind for gear in gears}) < len(gears):
        return False
    if len(gears) > 1 and any(g.kind == "shield" and g.size == "heavy" for g in gears):
        return False
    return sum(sum_of(sheet.item_load(item)) for item in items) <= allowance


def in_the_way(sheet: Sheet, item: str) -> list[str]:
    """The least that must leave the hands for an item to be taken: weapons first, oldest first."""
    kept = [item]
    others = [other for other in sheet.in_use(*HELD) if other != item]

    def expendable(other: str) -> tuple[bool, bool, int]:
        return sheet.is_broken(other), sheet.gear(other).kind == "weapon", -others.index(other)

    for other in sorted(others, key=expendable):
        if grip(sheet, [*kept, other]) is not None:
            kept.append(other)
    return [other for other in others if other not in kept]
