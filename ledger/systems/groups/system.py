"""A game in which whole groups take turns."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.systems.common.system import CommonSystem

if TYPE_CHECKING:
    from edad.ledger.core.parts.fights import FightRules


class Groups(CommonSystem):
    id = "groups"
    defences = ("defend",)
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
