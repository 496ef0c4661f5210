"""The sheets of a game whose initiative is a deck of cards."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from edad.ledger.core.fight_rules import FightRules
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS, System

# The deck of the largest fight must fit on one die.
MOST_CARDS = 1000


class Deck(System):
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
    def fights(self) -> FightRules:
        from edad.ledger.systems.deck.passes import Passes

        return Passes()

    def read_stat(self, key: str, value: str) -> Stat:
        if key in ("actions", "reactions"):
            return whole(value, key, 0, MOST_CARDS)
        return super().read_stat(key, value)


SYSTEM = Deck()
