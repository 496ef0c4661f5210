"""How many cards a sheet may put in the deck."""

from edad.ledger.core.numbers import whole
from edad.ledger.core.parts.sheets import Sheets
from edad.ledger.core.state.characters import Stat

# The deck of the largest fight must fit on one die.
MOST_CARDS = 1000


class DeckSheets(Sheets):
    def read_stat(self, key: str, value: str) -> Stat:
        if key in ("actions", "reactions"):
            return whole(value, key, 0, MOST_CARDS)
        return super().read_stat(key, value)
