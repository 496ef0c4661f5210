"""The skills, feats and items that a system knows by name, and those that a GM adds."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Listing
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import SystemPart
from edad.ledger.refusal import Refusal


class CatalogueRules(SystemPart):
    def listings(self, state: State) -> list[Listing]:
        return []

    def extend(self, d: Decision, text: str) -> None:
        """Records what a GM's TOML file adds or changes."""
        raise Refusal("catalogue.none")
