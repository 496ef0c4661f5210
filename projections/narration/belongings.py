"""Goods that come and go, and things that change hands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from edad.ledger.core.state.characters import PURSE
from edad.ledger.messages import Joined, Message
from edad.projections.narration.context import is_batch_twin, is_handover, with_balance
from edad.projections.narration.narrator import Narrator, narrates, sentence

if TYPE_CHECKING:
    from edad.ledger.characters.belonging_events import AmmunitionUsed, GoodsChanged, HandedOver


def so_many(amount: int, thing: str) -> Joined:
    """A name is never altered, so that it can be typed back: one of a plural is "1 × coins"."""
    is_plural = any(word.endswith(("s", "x")) for word in thing.split())
    return Joined([amount, thing], " × " if amount == 1 and is_plural else " ")


def _holder(t: Narrator, who: str) -> object:
    return Message("belongings.purse") if who == PURSE else t.name(who)


@narrates("character.goods-changed")
def _goods(t: Narrator, event: GoodsChanged) -> object:
    """Never as "sword +1", which would read as magic."""
    if is_batch_twin(t, event.who) or is_handover(t):
        return None
    now = t.now.character(event.who).goods.get(event.thing, 0) if t.now else None
    who = _holder(t, event.who)
    if event.amount > 0:
        change = Message(
            "told.belongings.gains", who=who, things=so_many(event.amount, event.thing)
        )
    else:
        change = Message("told.belongings.loses", who=who, thing=event.thing, amount=-event.amount)
    return sentence(with_balance(change, None if now == event.amount else now))


@narrates("character.ammunition-used")
def _ammunition(t: Narrator, event: AmmunitionUsed) -> object:
    if not (t.now and t.is_last(event, "who")):
        return None
    left = t.now.character(event.who).goods.get(event.thing, 0)
    return t.message("told.belongings.shots-left", event, left=left)


@narrates("character.goods-handed-over")
def _handed_over(t: Narrator, event: HandedOver) -> object:
    things: list[object] = [so_many(amount, thing) for thing, amount in event.goods.items()]
    things += [t.system.words.name("item", item) for item in event.items]
    t.new_line()
    return Message(
        "told.belongings.shared" if event.receivers[1:] else "told.belongings.handed",
        giver=_holder(t, event.giver),
        receivers=[_holder(t, who) for who in event.receivers],
        things=things,
    )
