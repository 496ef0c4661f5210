"""Where the cards are. A fighter's are `undrawn` in the deck, or held as `cards` or `reactions`."""

from edad.ledger.core.event import TableEvent
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.events import FightEvent


class CardDrawn(FightEvent, TableEvent):
    stored_as = "deck.card-drawn.v1"
    who: CharacterId

    def apply_to(self, fight: Fight, state: State) -> None:
        if fighter := fight.fighters.get(self.who):
            held = fighter.resources
            held["cards"] = held.get("cards", 0) + 1
            # Players do not know how many cards an NPC has in the deck.
            if held.get("undrawn"):
                held["undrawn"] -= 1


class CardsGathered(FightEvent, TableEvent):
    """The round is over, and nobody has a card left."""

    stored_as = "deck.cards-gathered.v1"

    def apply_to(self, fight: Fight, state: State) -> None:
        for fighter in fight.fighters.values():
            for pile in ("undrawn", "cards", "reactions"):
                fighter.resources.pop(pile, None)
