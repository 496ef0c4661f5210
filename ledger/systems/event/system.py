"""Event, as the rest of the ledger sees it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.systems.common.system import CommonSystem
from edad.ledger.systems.event import sheet
from edad.ledger.systems.event.options import OPTIONS

if TYPE_CHECKING:
    from edad.ledger.core.command import Command
    from edad.ledger.core.parts.descriptions import Descriptions
    from edad.ledger.core.parts.explanations import Explanations
    from edad.ledger.core.parts.fights import FightRules
    from edad.ledger.core.parts.items import Items
    from edad.ledger.core.parts.purchases import Purchases
    from edad.ledger.core.parts.sheets import Sheets
    from edad.ledger.core.parts.trials import Trials


class EventSystem(CommonSystem):
    id = "event"
    defences = ("defend",)
    options = OPTIONS
    stats: ClassVar[Mapping[str, Stat]] = {
        **dict.fromkeys(sheet.ATTRIBUTES, 10),
        "hp": 10,
        "focus": 0,
        **dict.fromkeys(sheet.DEFENCE_BONUSES, 0),
        **SHARED_STATS,
    }
    attributes = (*sheet.ATTRIBUTES, *SHARED_STATS)
    conditions = (sheet.BADLY_WOUNDED,)

    @property
    def rerolls(self) -> tuple[type[Command], ...]:
        from edad.ledger.systems.event.commands import RerollWithFocus

        return (RerollWithFocus,)

    @cached_property
    def sheets(self) -> Sheets:
        from edad.ledger.systems.event.sheets import EventSheets

        return EventSheets(self)

    @cached_property
    def purchases(self) -> Purchases:
        from edad.ledger.systems.event.purchases import EventPurchases

        return EventPurchases(self)

    @cached_property
    def explanations(self) -> Explanations:
        from edad.ledger.systems.event.explanations import EventExplanations

        return EventExplanations(self)

    @cached_property
    def descriptions(self) -> Descriptions:
        from edad.ledger.systems.event.descriptions import EventDescriptions

        return EventDescriptions(self)

    @cached_property
    def items(self) -> Items:
        from edad.ledger.systems.event.items import EventItems

        return EventItems(self)

    @cached_property
    def trials(self) -> Trials:
        from edad.ledger.systems.event.trials import EventTrials

        return EventTrials(self)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.event.turns import Turns

        return Turns()


SYSTEM = EventSystem()
