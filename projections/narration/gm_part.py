"""The part of a sum that is the GM's, for a viewer who sees the dice and not the terms.

It is worked out from events that the viewer sees, so it gives away nothing that they do not.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from edad.ledger.core.event import Event
from edad.ledger.core.frozen import kind_of
from edad.ledger.dice.events import Roll
from edad.ledger.dice.rolling import passes
from edad.ledger.health.events import WOUND_KINDS


class GmPart(NamedTuple):
    """What separates the dice from the wound that they dealt."""

    amount: int
    total: int


def _faces_sum(roll: Roll) -> int:
    return sum(die.face for die in roll.dice if die.kept)


def _dealt(following: Iterable[Event], *, healing: bool) -> Iterator[tuple[str, int]]:
    """To whom and how much, up to the end of the blow. One who saved did not take it whole."""
    saved = set()
    for event in following:
        kind, fields = kind_of(event), vars(event)
        if kind == "dice.rolled" and fields["purpose"].startswith("save"):
            saved |= {fields["by"]} if fields["success"] else set()
        elif kind == "dice.rolled" and not healing and fields["purpose"].startswith("heal"):
            continue
        elif kind in ("dice.rolled", "fight.resolved", "entry.restated"):
            return
        elif kind in WOUND_KINDS and fields["who"] not in saved:
            gain = -fields["amount"] if kind == "character.item-damaged" else fields["amount"]
            # Temporary hit points that are given replace others, and so are not the roll's amount.
            if (gain > 0 and kind == "character.hp-changed") if healing else gain <= 0:
                yield fields["who"], abs(gain)


def gm_part(roll: Roll, following: Iterable[Event]) -> GmPart | None:
    healing = roll.purpose.startswith("heal")
    if roll.sum or not (healing or roll.purpose.startswith("damage")):
        return None
    for who, amounts in groupby(_dealt(following, healing=healing), itemgetter(0)):
        total = sum(amount for _, amount in amounts)
        # Healing stops at full health, so less than the dice says nothing of the sum.
        if roll.against in (None, who) and not (healing and total < _faces_sum(roll)):
            return GmPart(total - _faces_sum(roll), total)
    return None


def has_hidden_terms(roll: Roll) -> bool:
    """Whether to say that the GM's part is added, where its amount cannot be told."""
    # Where the mark is hidden too, the roll may be one under a chance, which adds nothing.
    if roll.sum or roll.purpose == "roll" or (roll.for_success and not roll.checks):
        return False
    if any(die.veiled for die in roll.dice) and not roll.purpose.startswith(("damage", "heal")):
        # A range already holds the sheet, so its face is usually the whole total.
        return any(passes(_faces_sum(roll), c.rule, c.value) != c.passed for c in roll.checks)
    return True
