"""Items that are a name and nothing more."""

from collections.abc import Mapping
from itertools import count

from edad.ledger.characters.belonging_events import ItemEquipped, ItemRemoved
from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import clean_label, normalise
from edad.ledger.core.parts.items import Items
from edad.ledger.core.state.characters import Character, Item
from edad.ledger.refusal import Refusal


def free_name(character: Character, name: str) -> str:
    """A second of one name is numbered."""
    taken = set(map(normalise, character.items))
    names = (name if nth == 1 else f"{name}-{nth}" for nth in count(1))
    return next(one for one in names if normalise(one) not in taken)


class PlainItems(Items):
    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        if keywords:
            raise Refusal("input.no-keys", key=keywords[0])
        read_keys(keys, {})
        item = clean_label(text)
        d.emit(ItemEquipped(who=character.id, item=item, kind=item), character.audience)

    def unequip(self, d: Decision, character: Character, item: str) -> None:
        d.emit(ItemRemoved(who=character.id, item=item), character.audience)

    def receive(self, d: Decision, character: Character, name: str, item: Item) -> str:
        name = free_name(character, name)
        arrived = ItemEquipped(who=character.id, item=name, kind=item.kind, traits=item.traits)
        d.emit(arrived, character.audience)
        return name
