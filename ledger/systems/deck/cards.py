"""The deck. A card is drawn at random from those left, so there is no order to keep secret."""

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.dice.events import CARD_DRAW
from edad.ledger.dice.rolling import Throw
from edad.ledger.fights.pools import left
from edad.ledger.fights.steps import change_resource, is_up, mark, marked, remark, set_turn
from edad.ledger.refusal import Refusal
from edad.ledger.systems.deck.events import CardsGathered


def in_deck(state: State, fight: Fight) -> dict[CharacterId, int]:
    """The cards that may come up. Those of the fallen stay in the deck, in case they rise."""
    counts = {who: left(fight, who, "undrawn") for who in fight.order if is_up(state, who)}
    return {who: count for who, count in counts.items() if count}


def deal(d: Decision) -> None:
    """Gives their cards to all who have had none in this round."""
    fight = d.fight
    dealt = marked(fight.marks, "dealt")
    due = [who for who in fight.present() if who not in dealt]
    mark(d, None, {"dealt": (*dealt, *due)})
    ready = [who for who in due if fight.round > 1 or not fight.fighters[who].surprised]
    for pile, stat in (("undrawn", "actions"), ("reactions", "reactions")):
        change_resource(
            d, pile, {w: d.system.sheets.stat(d.state.character(w), stat) for w in ready}
        )


def next_round(d: Decision) -> None:
    fight = d.fight
    kept = {who: left(fight, who, "cards") for who in fight.present()}
    d.emit(CardsGathered())
    for who, count in kept.items():
        if count:
            remark(d, "deck.cards-lost", d.state.character(who), count=count)
    mark(d, None, {"dealt": None})
    remark(d, "fight.turn.new-round", words={"round": "rule.fight.round"}, number=fight.round + 1)
    set_turn(d, round=fight.round + 1)
    deal(d)


def stated(d: Decision, text: str) -> Character:
    """The owner of the real card that came up."""
    owner = d.fighter(text)
    if not (deck := in_deck(d.state, d.fight)):
        raise Refusal("deck.empty")
    if owner.id not in deck:
        names = [d.state.character(who).name for who in deck]
        key = "deck.card-of-the-fallen" if owner.down else "deck.no-such-card"
        raise Refusal(key, name=owner.name, names=names)
    return owner


def at_random(d: Decision) -> Character:
    """The die has a face for each card, and so would tell players how many the NPCs have."""
    cards = [who for who, count in in_deck(d.state, d.fight).items() for _ in range(count)]
    if len(set(cards)) == 1:
        return d.state.character(cards[0])
    throw = Throw(d, CARD_DRAW, f"1d{len(cards)}", None)
    throw.record(audience=GM)
    return d.state.character(cards[int(throw.value) - 1])
