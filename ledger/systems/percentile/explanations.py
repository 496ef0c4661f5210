"""Where the essence that is left comes from."""

from edad.ledger.core.figures import Part, counting
from edad.ledger.core.parts.explanations import Explanations
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.systems.percentile import sheet


class PercentileExplanations(Explanations):
    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        if not (most := sheet.number(character, "essence")):
            return {}
        [spent] = self.stat_parts(state, character, "essence-spent")
        spent = spent._replace(amount=sheet.essence(character) - most)
        return {"essence-left": counting(*self.stat_parts(state, character, "essence"), spent)}
