"""What the GM can do about an entry: undo it, correct it, reveal it, or make good for it."""

from collections.abc import Iterator
from functools import partial

from edad.ledger.campaign import Campaign
from edad.ledger.characters.sheet_commands import Damage, Heal
from edad.ledger.core.audience import GM
from edad.ledger.core.offers import NamedDice, Offer, why_not
from edad.ledger.core.parameters import REASON, field
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.dice.offers import dice_of
from edad.ledger.entries.commands import Correct, CorrectAndCarry, Reveal, RevealFight, Undo
from edad.ledger.entries.history import Entry
from edad.ledger.entries.rerolls import seen_rolls
from edad.ledger.karma.commands import AdjustKarma
from edad.ledger.messages import Message
from edad.ledger.offers.forms import CHANGE, HIT_POINTS, in_play, targets

_TEXT = field("text", "text")


def correction_offers(campaign: Campaign, entry: Entry) -> Iterator[Offer]:
    """Whether later play lets a correction through depends on its faces, and is not foretold."""
    fields = {"entry": entry.id}
    yield _with_refusal(campaign, Offer(Undo, "undo", None, Message("offer.undo"), fields))
    words = load_system(campaign.state().system).words
    dice = [
        dice_of(words, roll)._replace(faces=tuple(die.face for die in roll.dice))
        for roll in seen_rolls(entry, GM)
        if roll.dice
    ]
    if redone := entry.reroll:
        dice = [NamedDice(redone.purpose, words.purpose_name(redone.purpose), "")]
    correct = Offer(Correct, "correct", None, Message("offer.correct"), fields, dice=dice)
    reworded = _with_refusal(campaign, correct._replace(parameters=[REASON, _TEXT]), "…")
    only_dice = dice and reworded.why_not and reworded.why_not.key == "entry.no-text"
    correct = correct._replace(parameters=[REASON]) if only_dice else reworded
    yield correct
    if dice and not redone:
        name, asks = Message("offer.play.carry"), Message("offer.play.carry-so")
        yield correct._replace(kind=CorrectAndCarry, name=name, parameters=[REASON], asks=asks)
    reveal = Offer(Reveal, "reveal", None, Message("offer.reveal"), fields)
    yield _with_refusal(campaign, reveal._replace(asks=Message("offer.ask.reveal", entry=entry.id)))
    if any(record.kind == "fight.started" for record in entry.outcome):
        opening = Offer(RevealFight, "reveal --fight", None, Message("offer.reveal-fight"), fields)
        yield _with_refusal(campaign, opening._replace(asks=Message("offer.ask.reveal-fight")))


def amends_offers(state: State, entry: str) -> Iterator[Offer]:
    """They leave the past as it is, and cite it."""
    everyone, cited = targets(in_play(state)), [Message("offer.play.makes-good", entry=entry)]
    aimed = partial(Offer, who=None, details=cited, aim="several", targets=everyone, aimed_by="who")
    for kind, deed, name, amount in (
        (AdjustKarma, "karma adjust", "offer.play.adjust-karma", CHANGE),
        (Heal, "heal", "offer.heal", HIT_POINTS),
        (Damage, "damage", "offer.damage", HIT_POINTS),
    ):
        fields, parameters = {"about": entry}, [amount, REASON]
        offer = aimed(kind, deed, name=Message(name), fields=fields, parameters=parameters)
        yield from [offer] if everyone else []


def _with_refusal(campaign: Campaign, offer: Offer, text: str = "") -> Offer:
    """It is sent with `text` for each parameter, and nothing is kept."""
    values = {parameter.id: text for parameter in offer.parameters}
    send = partial(campaign.send, offer.command(values=values))
    return offer._replace(why_not=why_not(partial(campaign.rehearse, send)))
