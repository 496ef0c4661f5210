"""Goods and items change hands. Nothing is made or lost on the way."""

from collections.abc import Mapping, Sequence

from edad.ledger.characters.belonging_events import (
    GoodsChanged,
    HandedOver,
    ItemDamaged,
    ItemRemoved,
)
from edad.ledger.characters.holders import holder_name, is_purse, spelling_for
from edad.ledger.characters.slips import words_of
from edad.ledger.core.audience import TABLE, widest
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.lookup import not_model
from edad.ledger.core.names import candidates, normalise, only
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.ledger.messages.typed import Argument
from edad.ledger.refusal import Refusal


def _giver(d: Decision, text: str | None) -> Character:
    """Those who have left play may still pass their things on."""
    return d.state.purse if text is None or is_purse(d, text) else not_model(d.character(text))


def _receiver(d: Decision, text: str | None) -> Character:
    return d.state.purse if text is None or is_purse(d, text) else d.actor(text)


def _find(d: Decision, giver: Character, text: str) -> tuple[bool, str]:
    """Whether it is an item, and its name on the sheet."""
    items = [(name, ("item", item)) for name, item in d.system.items.spellings(giver)]
    goods = [(thing, ("goods", thing)) for thing in giver.goods]
    # Goods come first, and a first sword is not taken for the beginning of a second.
    exact = [pair for pair in (*goods, *items) if normalise(pair[0]) == normalise(text)]
    own = words_of(text)
    among = [pair for pair in goods if own and own <= words_of(pair[0])]
    if not (fits := exact[:1] or among or candidates(text, [*goods, *items])):
        held = [*giver.goods, *(d.system.words.name("item", item) for item in giver.items)]
        held = held or [Message("word.nothing")]
        raise Refusal("belongings.not-held", name=holder_name(giver), thing=text, held=held)
    sort, name = only("item", text, fits)
    return sort == "item", name


def _check_enough(giver: Character, thing: object, held: int, wanted: int) -> None:
    if held < wanted:
        raise Refusal("character.not-enough", name=holder_name(giver), thing=thing, held=held)


def _hand_over(
    d: Decision,
    giver: Character,
    receivers: Sequence[Character],
    goods: Mapping[str, int],
    items: Sequence[str] = (),
) -> None:
    """Each receiver gets all of `goods`. Items go to the first."""
    if giver in receivers:
        raise Refusal("belongings.same-hands", name=holder_name(giver))
    for thing, amount in goods.items():
        taken = GoodsChanged(who=giver.id, thing=thing, amount=-amount * len(receivers))
        d.emit(taken, giver.audience)
        for receiver in receivers:
            given = GoodsChanged(
                who=receiver.id, thing=spelling_for(receiver, thing), amount=amount
            )
            d.emit(given, receiver.audience)
    receiver, arrivals = receivers[0], []
    for name in items:
        item = giver.items[name]
        d.emit(ItemRemoved(who=giver.id, item=name), giver.audience)
        arrivals.append(arrived := d.system.items.receive(d, receiver, name, item))
        if item.wear:
            d.emit(ItemDamaged(who=receiver.id, item=arrived, amount=item.wear), receiver.audience)
    # On an NPC's sheet, an item's number would tell how many it has.
    named = items if giver.audience == TABLE else arrivals
    ids = tuple(one.id for one in receivers)
    told = HandedOver(giver=giver.id, receivers=ids, goods=dict(goods), items=tuple(named))
    d.emit(told, widest(holder.audience for holder in (giver, *receivers)))
    if items and receiver is not d.state.purse:
        d.system.items.warn_of_load(d, receiver)


class Transfer(Command):
    stored_as = "belongings.transfer.v1"
    giver: str
    receiver: str
    thing: str
    amount: int = 1

    def decide(self, d: Decision) -> None:
        giver, receiver = _giver(d, self.giver), _receiver(d, self.receiver)
        amount = whole(self.amount, "N", 1)
        is_item, thing = _find(d, giver, self.thing)
        if not is_item:
            _check_enough(giver, thing, giver.goods[thing], amount)
            _hand_over(d, giver, [receiver], {thing: amount})
            return
        shown = d.system.words.name("item", thing)
        d.require(d.system.items.is_portable(giver.items[thing]), "belongings.innate", item=shown)
        alike = list(dict.fromkeys([thing, *d.system.items.alike(giver, thing)]))
        _check_enough(giver, shown, len(alike), amount)
        _hand_over(d, giver, [receiver], {}, alike[:amount])


class Loot(Command):
    """Takes all that the fallen carry. A player character must have left play."""

    stored_as = "belongings.loot.v1"
    who: str
    receiver: str | None = None

    def decide(self, d: Decision) -> None:
        receiver = _receiver(d, self.receiver)
        for giver in map(not_model, d.characters(self.who)):
            d.require(giver.off_stage or not giver.plays, "belongings.objects", name=giver.name)
            items = [name for name, item in giver.items.items() if d.system.items.is_portable(item)]
            if giver.goods or items:
                _hand_over(d, giver, [receiver], dict(giver.goods), items)
        if not d.events:
            raise Refusal("belongings.no-loot")


class Split(Command):
    """Among those present. With no amount, all that there is. The remainder stays."""

    stored_as = "belongings.split.v1"
    thing: str
    amount: int | None = None
    giver: str | None = None

    def decide(self, d: Decision) -> None:
        giver, party = _giver(d, self.giver), d.characters("party")
        is_item, thing = _find(d, giver, self.thing)
        if is_item:
            raise Refusal("belongings.indivisible", item=d.system.words.name("item", thing))
        held = giver.goods[thing]
        amount = held if self.amount is None else whole(self.amount, "N", 1)
        _check_enough(giver, thing, held, amount)
        if amount < len(party):
            raise Refusal("belongings.too-few", amount=amount, thing=thing, heads=len(party))
        others = [character for character in party if character is not giver]
        for name in (character.name for character in others if character.down):
            d.warn("belongings.share-of-fallen", name=name, typed=Argument("", name))
        _hand_over(d, giver, others or party, {thing: amount // len(party)})
