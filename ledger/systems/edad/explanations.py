"""Where the numbers of an Edad sheet come from."""

from edad.ledger.core.figures import Part
from edad.ledger.core.parts.explanations import Explanations
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.systems.edad import descriptions
from edad.ledger.systems.edad.sheet import Sheet


class EdadExplanations(Explanations):
    def skill_parts(self, state: State, character: Character, skill: str) -> list[Part]:
        return Sheet(state, character).score(skill)

    def max_hp_parts(self, state: State, character: Character) -> list[Part]:
        return Sheet(state, character).max_hp()

    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        sheet = Sheet(state, character)
        load, strength = sheet.load(), sheet.stat_part("str", 10)
        found = {"initiative": sheet.initiative(), "load": load}
        if sheet.overload():
            found["overload"] = [*load, strength._replace(amount=-strength.amount)]
        return found

    def item_parts(self, state: State, character: Character, item: str, fact: str) -> list[Part]:
        return descriptions.item_numbers(Sheet(state, character), item)[fact]
