"""What a character can do at any time: roll, be tested, and buy."""

from collections.abc import Iterator

from edad.ledger.characters.on_sale import on_sale
from edad.ledger.characters.sheet_commands import MOST_POINTS, Buy
from edad.ledger.core.offers import Offer, Price, Target
from edad.ledger.core.parameters import field, fillable
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import load_system
from edad.ledger.dice.commands import MakeTest, RollDice
from edad.ledger.fights import named
from edad.ledger.fights.commands import Act
from edad.ledger.messages import Message
from edad.ledger.offers.forms import rehearsed
from edad.ledger.providence.commands import BuyPower
from edad.ledger.store.snapshots import copy_state

_ROLL = (
    field("expression", "dice", for_players=True, required=True),
    field("text", "text", for_players=True),
)
_POINTS = field("points", "number", for_players=True, default="1", least=1, most=MOST_POINTS)


def roll_offer(character: Character) -> Offer:
    who = character.id
    return Offer(RollDice, "roll", who, Message("offer.roll"), {"by": who}, parameters=_ROLL)


def saved_roll_offers(state: State, character: Character) -> Iterator[Offer]:
    """Named actions outside a fight. In one, they are among the fight's offers."""
    who = character.id
    others = [Target(c.id, c.name, c.role == character.role) for c in state.on_stage() if c.plays]
    for name, saved in () if state.open_fight else character.actions.items():
        offer = Offer(Act, "fight act", who, name, {"who": who, "verb": name}, what=name)
        if named.aim_of(load_system(state.system), saved) != "none":
            offer = offer._replace(aim="optional", targets=others)
        yield rehearsed(copy_state(state), offer)


def trial_offers(state: State, character: Character) -> Iterator[Offer]:
    """One for each thing on the sheet that can be tested, without its dice or its checks."""
    system, who = load_system(state.system), character.id
    others = (c for c in state.on_stage() if c.id != who and c.plays)
    declared = [
        field("dc", "number"),
        field("bonus", "number", default="0"),
        field("opponent", "choice", options=tuple((c.id, c.name) for c in others)),
        field("opposing_skill", "text"),
    ]
    for id, name in system.trials.subjects(state, character):
        keys = system.trials.parameters(character, id)
        parameters = fillable([*declared, *keys])
        fields = {"who": who, "skill": id}
        yield Offer(MakeTest, "test", who, name, fields, what=id, parameters=parameters)


def purchase_offers(state: State, character: Character) -> Iterator[Offer]:
    who = character.id
    for kind, name, quote, refused in on_sale(state, character):
        points = _POINTS._replace(most=quote.most) if quote.most else _POINTS
        yield Offer(
            Buy,
            "buy",
            who,
            name,
            {"who": who, "kind": kind, "what": quote.what},
            what=quote.what,
            details=[Message(f"word.{kind}")],
            price=[Price("offer.unit.karma", quote.price)],
            parameters=() if kind == "feat" else [points],
            why_not=refused,
        )


def power_offers(state: State, character: Character) -> Iterator[Offer]:
    """Those of the cults that the character practises."""
    who = character.id
    for cult in character.cults if character.plays else ():
        for power, cost in state.cults[cult].prices.items():
            fields = {"who": who, "power": f"{cult}:{power}"}
            price = [Price("offer.unit.providence", cost)]
            offer = Offer(
                BuyPower, "buy", who, power, fields, what=power, details=[cult], price=price
            )
            yield rehearsed(copy_state(state), offer)
