"""The terms of each number, for `why`. What they leave out is put down to the system's rules."""

from edad.ledger.core.figures import Part
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import SystemPart


class Explanations(SystemPart):
    def stat_parts(self, state: State, character: Character, key: str) -> list[Part]:
        value = character.stats.get(key, self.system.stats.get(key))
        if not isinstance(value, int):
            return []
        return [Part(self.words.label("stat", key), value, (("stat", key),))]

    def skill_parts(self, state: State, character: Character, skill: str) -> list[Part]:
        if skill not in character.ranks:
            return []
        return [Part("sheet.term.ranks", character.ranks[skill], (("rank", skill),))]

    def max_hp_parts(self, state: State, character: Character) -> list[Part]:
        return self.stat_parts(state, character, "hp")

    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        """The sheet's other numbers, by the ids of the system's `figure` words."""
        return {}

    def item_parts(self, state: State, character: Character, item: str, fact: str) -> list[Part]:
        """For one of the numbers in `item_facts`."""
        value = self.system.descriptions.item_facts(state, character, item).numbers[fact]
        return [Part(self.words.label("item", item), value, (("item", item),))]
