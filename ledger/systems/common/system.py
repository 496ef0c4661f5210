"""The system that the others start from. It has every part but `fights`."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from edad.ledger.core.parts.sheets import Sheets
from edad.ledger.core.parts.words import Words
from edad.ledger.core.system import System

if TYPE_CHECKING:
    from edad.ledger.core.parts.catalogue import CatalogueRules
    from edad.ledger.core.parts.descriptions import Descriptions
    from edad.ledger.core.parts.explanations import Explanations
    from edad.ledger.core.parts.items import Items
    from edad.ledger.core.parts.purchases import Purchases
    from edad.ledger.core.parts.trials import Trials


class CommonSystem(System):
    @cached_property
    def words(self) -> Words:
        return Words(self.id)

    @cached_property
    def sheets(self) -> Sheets:
        return Sheets(self)

    @cached_property
    def purchases(self) -> Purchases:
        from edad.ledger.core.parts.purchases import Purchases

        return Purchases(self)

    @cached_property
    def explanations(self) -> Explanations:
        from edad.ledger.core.parts.explanations import Explanations

        return Explanations(self)

    @cached_property
    def descriptions(self) -> Descriptions:
        from edad.ledger.core.parts.descriptions import Descriptions

        return Descriptions(self)

    @cached_property
    def catalogue(self) -> CatalogueRules:
        from edad.ledger.core.parts.catalogue import CatalogueRules

        return CatalogueRules(self)

    @cached_property
    def items(self) -> Items:
        from edad.ledger.systems.common.items import PlainItems

        return PlainItems(self)

    @cached_property
    def trials(self) -> Trials:
        from edad.ledger.systems.common.trials import D20Trials

        return D20Trials(self)
