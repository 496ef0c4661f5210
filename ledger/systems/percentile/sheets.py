"""How Percentile's stats are typed and shown."""

from edad.ledger.core.keys import is_yes
from edad.ledger.core.numbers import whole
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.parts.sheets import Sheets
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Stat
from edad.ledger.dice.notation import check_dice


class PercentileSheets(Sheets):
    def stat_parameters(self, state: State, character: Character) -> list[Parameter]:
        shield = "yes" if self.stat(character, "shield") else "no"
        return [
            p._replace(kind="yes-no", default=shield) if p.id == "shield" else p
            for p in super().stat_parameters(state, character)
        ]

    def read_stat(self, key: str, value: str) -> Stat:
        if key == "damage":
            return check_dice(value.strip())
        if key == "shield":
            return int(is_yes(value, key))
        if key in ("attack", "parry", "dodge"):
            return whole(value.rstrip(" %"), key, 0)
        return super().read_stat(key, value)

    def shown_stats(self, state: State, character: Character) -> dict[str, Stat]:
        stats = super().shown_stats(state, character)
        return {key: value for key, value in stats.items() if value or key != "essence-spent"}
