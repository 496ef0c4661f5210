"""Cults, their powers, and the providence of their faithful."""

from collections.abc import Iterator
from functools import partial

from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import REASON, field
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.ledger.offers.forms import CHANGE, for_several, in_play, targets
from edad.ledger.providence import commands

_COST = field("cost", "number", required=True, least=0)


def cult_offers(state: State, cult: str) -> Iterator[Offer]:
    """With no cult, the offer to add one. That of a power's price has the power as `what`."""
    if cult not in state.cults:
        new = [field("name", "text", required=True), field("exclusive", "yes-no")]
        yield Offer(commands.AddCult, "cult add", None, Message("offer.cult.add"), parameters=new)
        return
    fields = {"cult": cult}
    if others := targets(c for c in in_play(state) if cult not in c.cults):
        join = Offer(commands.JoinCult, "cult join", None, Message("offer.cult.join"), fields)
        yield for_several(join._replace(details=[cult]), others)
    price = partial(Offer, commands.PricePower, "cult power", None, details=[cult])
    power = [field("power", "text", required=True), _COST]
    yield price(Message("offer.cult.add-power"), fields, parameters=power)
    for name, cost in state.cults[cult].prices.items():
        own = [_COST._replace(default=str(cost))]
        yield price(name, fields | {"power": name}, what=name, parameters=own)


def providence_offers(state: State, character: Character) -> Iterator[Offer]:
    """For each cult that the character practises, with the cult as `what`."""
    amount = field("amount", "number", required=True, name=Message("offer.field.points"))
    hidden = field("secret", "yes-no", name=Message("offer.cult.hidden"))
    roll = field("expression", "dice", required=True)
    for cult in character.cults if character.plays else ():
        fields = {"who": character.id, "cult": cult}
        about = partial(Offer, who=character.id, fields=fields, what=cult, details=[cult])
        for kind, deed, parameters in (
            (commands.MakeOffering, "offer", [roll]),
            (commands.Intervene, "intervene", [amount._replace(least=1), REASON]),
            (commands.AdjustProvidence, "adjust", [CHANGE, REASON, hidden]),
        ):
            name = Message(f"offer.cult.{deed}")
            yield about(kind, f"providence {deed}", name=name, parameters=parameters)
        leave, asks = Message("offer.cult.leave"), Message("offer.cult.ask-leave")
        yield about(commands.LeaveCult, "cult leave", name=leave, asks=asks)
