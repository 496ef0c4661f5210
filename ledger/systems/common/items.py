"""Items that are a name and nothing more."""

from collections.abc import Mapping

from edad.ledger.characters.events import ItemEquipped, ItemRemoved
from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import (
    clean_label,
)
from edad.ledger.core.parts.items import Items
from edad.ledger.core.state.characters import Character
from edad.ledger.refusal import Refusal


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
