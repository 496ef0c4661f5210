"""Edad, as the rest of the ledger sees it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from edad.ledger.core.state.characters import Stat
from edad.ledger.systems.common.system import CommonSystem
from edad.ledger.systems.edad.catalogue import ATTRIBUTES
from edad.ledger.systems.edad.options import OPTIONS

if TYPE_CHECKING:
    from edad.ledger.core.parts.catalogue import CatalogueRules
    from edad.ledger.core.parts.descriptions import Descriptions
    from edad.ledger.core.parts.explanations import Explanations
    from edad.ledger.core.parts.fights import FightRules
    from edad.ledger.core.parts.items import Items
    from edad.ledger.core.parts.purchases import Purchases
    from edad.ledger.core.parts.sheets import Sheets
    from edad.ledger.core.parts.trials import Trials
    from edad.ledger.core.parts.words import Words


class Edad(CommonSystem):
    id = "edad"
    defences = ("parry", "dodge")
    options = OPTIONS
    stats: ClassVar[Mapping[str, Stat]] = {
        **dict.fromkeys(ATTRIBUTES, 10),
        **dict.fromkeys(("racial-hp", "reactivity", "pack", "fatigue"), 0),
    }
    attributes = ATTRIBUTES
    attribute_bonuses = True
    conditions = ("asleep",)

    @cached_property
    def words(self) -> Words:
        from edad.ledger.systems.edad.words import EdadWords

        return EdadWords(self.id)

    @cached_property
    def sheets(self) -> Sheets:
        from edad.ledger.systems.edad.sheets import EdadSheets

        return EdadSheets(self)

    @cached_property
    def purchases(self) -> Purchases:
        from edad.ledger.systems.edad.purchases import EdadPurchases

        return EdadPurchases(self)

    @cached_property
    def explanations(self) -> Explanations:
        from edad.ledger.systems.edad.explanations import EdadExplanations

        return EdadExplanations(self)

    @cached_property
    def descriptions(self) -> Descriptions:
        from edad.ledger.systems.edad.descriptions import EdadDescriptions

        return EdadDescriptions(self)

    @cached_property
    def catalogue(self) -> CatalogueRules:
        from edad.ledger.systems.edad.listings import EdadCatalogue

        return EdadCatalogue(self)

    @cached_property
    def items(self) -> Items:
        from edad.ledger.systems.edad.outfit import EdadItems

        return EdadItems(self)

    @cached_property
    def trials(self) -> Trials:
        from edad.ledger.systems.edad.trials import EdadTrials

        return EdadTrials(self)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.edad.queue import Queue

        return Queue()


SYSTEM = Edad()
