from typing import Literal

from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.providence import Cult, Pool

Kind = Literal["award", "offering", "power", "reroll", "intervention", "adjustment"]


class CultAdded(TableEvent):
    stored_as = "providence.cult-added.v1"
    cult: str
    exclusive: bool = False

    def apply(self, state: State) -> None:
        state.cults[self.cult] = Cult(self.exclusive)


class PowerPriced(TableEvent):
    stored_as = "providence.power-priced.v1"
    cult: str
    power: str
    cost: int

    def apply(self, state: State) -> None:
        state.cults.setdefault(self.cult, Cult()).prices[self.power] = self.cost


class CultJoined(Event):
    stored_as = "providence.cult-joined.v1"
    who: CharacterId
    cult: str

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.cults.append(self.cult)
        character.pools.setdefault(self.cult, Pool())


class CultLeft(Event):
    stored_as = "providence.cult-left.v1"
    who: CharacterId
    cult: str

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        character.cults = [cult for cult in character.cults if cult != self.cult]


class ProvidenceMoved(Event):
    stored_as = "providence.moved.v1"
    who: CharacterId
    cult: str
    kind: Kind
    amount: int
    hidden: bool = False
    reason: str | None = None

    def apply(self, state: State) -> None:
        pool = state.character(self.who).pools.setdefault(self.cult, Pool())
        if self.hidden:
            pool.hidden += self.amount
        else:
            pool.known += self.amount


class OfferingMade(Event):
    """The table sees the offering, and not what it brought."""

    stored_as = "providence.offered.v1"
    who: CharacterId
    cult: str


class GodIntervened(Event):
    """The table sees what happens, and of its price only the known part."""

    stored_as = "providence.intervened.v1"
    who: CharacterId
    cult: str
    reason: str


class PowerBought(Event):
    stored_as = "providence.power-bought.v1"
    who: CharacterId
    cult: str
    power: str

    def apply(self, state: State) -> None:
        state.character(self.who).powers.append(self.power)
