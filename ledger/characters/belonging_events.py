"""What happens to a character's items and goods, in a fight as well as out of one."""

from edad.ledger.core.event import Event
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Item, Stat


class ItemEquipped(Event):
    """`item` is its name on the sheet, which differs from `kind` for a second of one kind."""

    stored_as = "character.item-equipped.v1"
    bodily = True
    who: CharacterId
    item: str
    kind: str
    traits: dict[str, Stat] = {}

    def apply(self, state: State) -> None:
        items = state.character(self.who).items
        before = items.pop(self.item, None)
        items[self.item] = Item(self.kind, dict(self.traits), before.wear if before else 0)


class ItemRemoved(Event):
    stored_as = "character.item-removed.v1"
    bodily = True
    who: CharacterId
    item: str

    def apply(self, state: State) -> None:
        state.character(self.who).items.pop(self.item, None)


class ItemDamaged(Event):
    stored_as = "character.item-damaged.v1"
    bodily = True
    who: CharacterId
    item: str
    amount: int

    def apply(self, state: State) -> None:
        if item := state.character(self.who).items.get(self.item):
            item.wear += self.amount


class ItemRepaired(Event):
    stored_as = "character.item-repaired.v1"
    bodily = True
    who: CharacterId
    item: str

    def apply(self, state: State) -> None:
        if item := state.character(self.who).items.get(self.item):
            item.wear = 0


class GoodsChanged(Event):
    stored_as = "character.goods-changed.v1"
    who: CharacterId
    thing: str
    amount: int

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        if held := character.goods.get(self.thing, 0) + self.amount:
            character.goods[self.thing] = held
            character.goods_names[normalise(self.thing)] = self.thing
        else:
            character.goods.pop(self.thing, None)


class AmmunitionUsed(GoodsChanged):
    """Kept apart from other goods, so that a shot is never told as loot."""

    stored_as = "character.ammunition-used.v1"


class HandedOver(Event):
    """What each receiver got. The events that follow change each sheet, for those who see it."""

    stored_as = "character.goods-handed-over.v1"
    giver: CharacterId
    receivers: tuple[CharacterId, ...]
    goods: dict[str, int] = {}
    items: tuple[str, ...] = ()
