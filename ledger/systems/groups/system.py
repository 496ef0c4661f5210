"""The sheets of a game in which whole groups take turns."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from edad.ledger.core.fight_rules import FightRules
from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS, System


class Groups(System):
    id = "groups"
    stats: ClassVar[Mapping[str, Stat]] = {
        "agility": 10,
        "hp": 10,
        **dict.fromkeys(("energy", "rapidity", "velocity", "celerity"), 0),
        **SHARED_STATS,
    }
    attributes = ("agility", *SHARED_STATS)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.groups.rounds import Rounds

        return Rounds()


SYSTEM = Groups()
