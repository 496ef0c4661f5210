"""How feats and items read, on a sheet and in the log."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.core.system import SystemPart
from edad.ledger.messages import Joined, Message


class ItemFacts(NamedTuple):
    """What a sheet shows of an item, beside its traits."""

    # Those that `why` explains, by their ids. `hp` and `max_hp` are there if it can be damaged.
    numbers: Mapping[str, Amount]
    # The rest of its JSON.
    others: Mapping[str, str | bool | Mapping[str, Stat]]
    # The same in words, but for its hit points.
    notes: Sequence[object] = ()

    def to_json(self) -> dict[str, object]:
        return {**self.others, **self.numbers}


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

    def item_facts(self, state: State, character: Character, item: str) -> ItemFacts:
        traits = character.items[item].traits.items()
        return ItemFacts(
            {key: value for key, value in traits if isinstance(value, int)},
            {key: value for key, value in traits if isinstance(value, str)},
        )
