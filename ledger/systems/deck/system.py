"""A game whose initiative is a deck of cards."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.systems.common.system import CommonSystem

if TYPE_CHECKING:
    from edad.ledger.core.parts.fights import FightRules
    from edad.ledger.core.parts.sheets import Sheets


class Deck(CommonSystem):
    id = "deck"
    stats: ClassVar[Mapping[str, Stat]] = {
        "hp": 10,
        "lucidity": 0,
        "actions": 1,
        "reactions": 1,
        "dice": 0,
        **SHARED_STATS,
    }

    @cached_property
    def sheets(self) -> Sheets:
        from edad.ledger.systems.deck.sheets import DeckSheets

        return DeckSheets(self)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.deck.passes import Passes

        return Passes()


SYSTEM = Deck()
