"""What Edad records beyond the events that all systems share."""

import json
from typing import Literal

from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Item
from edad.ledger.systems.edad.catalogue import keywords_of, rule_key

_ASIDE = "aside"


def laid_aside(character: Character) -> list[Item]:
    """What has been taken off the sheet, oldest first."""
    kept = character.marks.get(_ASIDE, ())
    return [Item(*json.loads(text)) for text in kept] if isinstance(kept, tuple) else []


def _keep(character: Character, items: list[Item]) -> None:
    character.marks[_ASIDE] = tuple(json.dumps([i.kind, i.traits, i.wear]) for i in items)


class Catalogued(TableEvent):
    """A whole definition, less the fields that have their default."""

    stored_as = "edad.catalogued.v1"
    kind: Literal["skill", "feat", "item"]
    name: str
    fields: dict[str, bool | int | str | tuple[str, ...] | dict[str, int]] = {}

    def apply(self, state: State) -> None:
        state.rules[rule_key(self.kind, self.name)] = json.dumps(self.fields, sort_keys=True)


class ItemLaidAside(Event):
    """Remembers an item that is about to leave the sheet, with its damage."""

    stored_as = "edad.laid-aside.v1"
    bodily = True
    who: CharacterId
    item: str

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        if item := character.items.get(self.item):
            _keep(
                character, [*laid_aside(character), Item(item.kind, keywords_of(item), item.wear)]
            )


class ItemTakenBack(Event):
    """The item just equipped is the last one like it that was laid aside."""

    stored_as = "edad.taken-back.v1"
    bodily = True
    who: CharacterId
    item: str

    def apply(self, state: State) -> None:
        character = state.character(self.who)
        item, kept = character.items.get(self.item), laid_aside(character)
        for index in reversed(range(len(kept))):
            if item and (kept[index].kind, kept[index].traits) == (item.kind, keywords_of(item)):
                item.wear = kept.pop(index).wear
                _keep(character, kept)
                return
