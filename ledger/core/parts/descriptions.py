"""How feats and items read, on a sheet and in the log."""

from collections.abc import Mapping

from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import SystemPart
from edad.ledger.messages import Joined, Message


class Descriptions(SystemPart):
    def feat_meaning(self, state: State, feat: str) -> object:
        """What a feat does, in a few words, or None."""
        return Message("sheet.gambler") if feat == "gambler" else None

    def equip_sentence(self, traits: Mapping[str, Stat]) -> str:
        """The catalogue key that tells of an item equipped with these traits."""
        return "told.character.equips"

    def trait_names(self, traits: Mapping[str, Stat]) -> list[object]:
        """How an item's traits read beside its name."""
        return [
            Joined([self.words.name("key", key), self.words.name("value", str(value))])
            for key, value in traits.items()
        ]

    def item_facts(self, state: State, character: Character, item: str) -> dict[str, object]:
        """What a sheet shows of an item, as JSON values: `hp` and `max_hp` if it has them."""
        return dict(character.items[item].traits)

    def item_notes(self, state: State, character: Character, item: str) -> list[object]:
        """How an item reads on a sheet, beside its traits and its hit points."""
        return []
