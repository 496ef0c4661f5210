"""How a weapon's or a technique's values read."""

from collections.abc import Mapping

from edad.ledger.core.parts.descriptions import Descriptions
from edad.ledger.core.state.characters import Stat
from edad.ledger.systems.event.weapons import value_names


class EventDescriptions(Descriptions):
    def trait_names(self, traits: Mapping[str, Stat]) -> list[object]:
        return value_names(self.system, traits)
