"""Weapons and techniques, each with the values that the GM gives it."""

from collections.abc import Mapping

from edad.ledger.characters.belonging_events import ItemEquipped
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_name, first_spelling
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Item
from edad.ledger.refusal import Refusal
from edad.ledger.systems.common.items import PlainItems
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.keys import EFFECT_KEYS, MAGIC, declared
from edad.ledger.systems.event.weapons import read_values

_TRAITS = (*EFFECT_KEYS, "stat", "mastery", "defence", "slot", "bonus", *sheet.DEFENCE_BONUSES)


class EventItems(PlainItems):
    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        if keywords:
            raise Refusal("usage.not-a-key", text=keywords[0])
        item = first_spelling(clean_name(text), character.items)
        traits = read_values(d, character, keys, *_TRAITS)
        if "kind" not in traits and traits.keys() & EFFECT_KEYS:
            raise Refusal("event.needs-kind")
        kind = str(traits.get("kind", "gear"))
        d.emit(
            ItemEquipped(who=character.id, item=item, kind=kind, traits=traits), character.audience
        )

    def parameters(self, state: State, item: str | None) -> list[Parameter]:
        """A mastery may be one that the sheet does not have yet."""
        keys = [key._replace(usual=key.id in ("kind", "damage")) for key in declared(*_TRAITS)]
        return [key._replace(kind="text") if key.id == "mastery" else key for key in keys]

    def is_portable(self, item: Item) -> bool:
        return item.kind not in MAGIC
