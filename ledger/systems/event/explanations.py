"""Where each defence comes from."""

from edad.ledger.core.figures import Part
from edad.ledger.core.parts.explanations import Explanations
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.systems.event import sheet


class EventExplanations(Explanations):
    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        return {f"{key}-defence": sheet.defence_parts(character, key) for key in sheet.DEFENCES}
