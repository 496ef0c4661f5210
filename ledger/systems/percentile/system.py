"""Percentile, a game of d100 rolls under a skill."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from edad.ledger.core.state.characters import Stat
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.systems.common.system import CommonSystem
from edad.ledger.systems.percentile import sheet

if TYPE_CHECKING:
    from edad.ledger.core.parts.explanations import Explanations
    from edad.ledger.core.parts.fights import FightRules
    from edad.ledger.core.parts.sheets import Sheets
    from edad.ledger.core.parts.trials import Trials


class Percentile(CommonSystem):
    id = "percentile"
    stats: ClassVar[Mapping[str, Stat]] = sheet.STATS
    attributes = ("dex", *SHARED_STATS)
    conditions = sheet.HINDRANCES

    @cached_property
    def sheets(self) -> Sheets:
        from edad.ledger.systems.percentile.sheets import PercentileSheets

        return PercentileSheets(self)

    @cached_property
    def explanations(self) -> Explanations:
        from edad.ledger.systems.percentile.explanations import PercentileExplanations

        return PercentileExplanations(self)

    @cached_property
    def trials(self) -> Trials:
        from edad.ledger.systems.percentile.trials import PercentileTrials

        return PercentileTrials(self)

    @cached_property
    def fights(self) -> FightRules:
        from edad.ledger.systems.percentile.rounds import Rounds

        return Rounds()


SYSTEM = Percentile()
