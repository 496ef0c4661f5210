"""The skills, feats and items that a system knows by name, and those that a GM adds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Listing
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import SystemPart
from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.ledger.core.offers import Offer


class CatalogueRules(SystemPart):
    def listings(self, state: State) -> list[Listing]:
        return []

    def offers(self, state: State, kind: str) -> Iterable[Offer]:
        """Those that add a listing of this kind, then one to change each, with its id as `what`."""
        return ()

    def extend(self, d: Decision, text: str) -> None:
        """Records what a GM's TOML file adds or changes."""
        raise Refusal("catalogue.none")
