"""Any game with free-form sheets and an initiative roll."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.systems.classic.options import EACH_ROUND
from edad.ledger.systems.common.system import CommonSystem

if TYPE_CHECKING:
    from edad.ledger.core.parts.fights import FightRules
    from edad.ledger.core.parts.sheets import Sheets
    from edad.ledger.core.parts.trials import Trials


class Classic(CommonSystem):
    id = "classic"
    stats: ClassVar[Mapping[str, Stat]] = {"hp": 10, "initiative": "1d20", **SHARED_STATS}
    options = (EACH_ROUND,)

    @cached_property
    def trials(self) -> Trials:
        from edad.ledger.systems.classic.trials import ClassicTrials

        return ClassicTrials(self)

    @cached_property
    def sheets(self) -> Sheets:
        from edad.ledger.systems.classic.sheets import ClassicSheets

        return ClassicSheets(self)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.classic.initiative import Initiative

        return Initiative()


SYSTEM = Classic()
