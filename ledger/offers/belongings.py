"""Items and goods: how they come onto a sheet, change hands and leave."""

from collections.abc import Container, Iterator
from functools import partial

from edad.ledger.characters.holders import holder_name
from edad.ledger.characters.sheet_commands import Equip, Give, Repair, Unequip
from edad.ledger.characters.transfers import Loot, Split, Transfer
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Parameter, field, suggestions
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import PURSE, Character
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message
from edad.ledger.offers.characters import removal
from edad.ledger.offers.forms import in_play, targets

_AMOUNT = field("amount", "number", required=True, least=1)


def _owner(holder: Character) -> str | None:
    return None if holder.id == PURSE else holder.id


def _receiver(state: State, left_out: Container[str]) -> Parameter:
    others = [one for one in (state.purse, *in_play(state)) if one.id not in left_out]
    options = tuple((one.id, holder_name(one)) for one in others)
    return field("receiver", "choice", options=options, required=True)


def equip_offers(state: State, character: Character) -> Iterator[Offer]:
    """Each item of the catalogue, then one that the GM names."""
    system, who = load_system(state.system), character.id
    equip = partial(Offer, Equip, "equip", who)
    for id, details in system.items.on_offer(state):
        name, fields = system.words.name("item", id), {"who": who, "item": id}
        keys = system.items.parameters(state, id)
        yield equip(name, fields, what=id, details=details, parameters=keys)
    keys = [field("item", "text", required=True), *system.items.parameters(state, None)]
    yield equip(Message("offer.things.other-item"), {"who": who}, parameters=keys)


def item_offers(state: State, holder: Character) -> Iterator[Offer]:
    """For each item that is held, with its id as `what`."""
    system, who = load_system(state.system), _owner(holder)
    for id, item in holder.items.items():
        about = partial(Offer, who=who, what=id, details=[system.words.name("item", id)])
        fields = {"who": who, "item": id}
        if who and system.items.is_stowed(item):
            yield about(Equip, "equip", name=Message("offer.things.take-up"), fields=fields)
        elif who and system.items.stows:
            stow = Message("offer.things.stow")
            yield about(Unequip, "unequip", name=stow, fields=fields | {"stow": True})
        if who and item.wear:
            yield about(Repair, "repair", name=Message("offer.things.repair"), fields=fields)
        if holder.role != "model" and system.items.is_portable(item):
            yield _transfer(state, holder, id, system.words.name("item", id))
        if who:
            yield removal(Unequip, "unequip", holder, id, item=id)


def _transfer(state: State, giver: Character, thing: str, name: object, *more: Parameter) -> Offer:
    return Offer(
        Transfer,
        "transfer",
        _owner(giver),
        Message("offer.things.transfer"),
        {"giver": giver.id, "thing": thing},
        what=thing,
        details=[name],
        parameters=[_receiver(state, {giver.id}), *more],
    )


def goods_offers(state: State, holder: Character) -> Iterator[Offer]:
    """One to add goods, then those for each kind that is held, with its name as `what`."""
    who, fields = _owner(holder), {"who": holder.id}
    known = {thing: None for one in (state.purse, *state.on_stage()) for thing in one.goods}
    new = [field("thing", "text", required=True, options=suggestions(known)), _AMOUNT]
    yield Offer(Give, "give", who, Message("offer.things.give"), fields, parameters=new)
    for thing, held in holder.goods.items():
        amount = _AMOUNT._replace(most=held)
        about = partial(Offer, who=who, what=thing, details=[thing])
        if holder.role != "model":
            yield _transfer(state, holder, thing, thing, amount)
            yield about(
                Split,
                "split",
                name=Message("offer.things.split"),
                fields={"giver": who, "thing": thing},
                parameters=[amount._replace(default=str(held))],
                asks=Message("offer.things.ask-split"),
            )
        yield about(
            Give,
            "give",
            name=Message("offer.things.spend"),
            fields=fields | {"thing": thing},
            parameters=[amount],
            arrange=lambda given: given | {"amount": -given["amount"]},
        )


def lootable(state: State, character: Character) -> bool:
    items = load_system(state.system).items
    carries = character.goods or any(map(items.is_portable, character.items.values()))
    fallen = character.off_stage or character.status != "active"
    return bool(carries) and fallen and character.role != "model"


def loot_offers(state: State, among: list[Character]) -> Iterator[Offer]:
    if fallen := targets(one for one in among if lootable(state, one)):
        beaten = {one.id for one in in_play(state) if one.off_stage}
        yield Offer(
            Loot,
            "loot",
            None,
            Message("offer.things.loot"),
            aim="several",
            targets=fallen,
            aimed_by="who",
            parameters=[_receiver(state, beaten)._replace(default=PURSE)],
        )
