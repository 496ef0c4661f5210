"""How the queue is first drawn up, and the reactivity that each one comes with."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.rolling import Throw, as_terms
from edad.ledger.systems.edad.guards import is_surprised
from edad.ledger.systems.edad.options import INITIATIVE
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import reactivity


def _by_reactivity(d: Decision) -> bool:
    return INITIATIVE.value(d.state) == "reactivity"


def first_reactivity(d: Decision, character: Character) -> Amount:
    own = d.system.sheets.stat(character, "reactivity")
    if not _by_reactivity(d):
        return own
    sheet = Sheet(d.state, character)
    wits = 0 if is_surprised(d.fight, sheet) else sheet.attribute("int")
    return max(0, own + wits + sum_of(sheet.initiative(surprised=True)))


def first_order(d: Decision, fighters: list[Character]) -> list[CharacterId]:
    """The sort is stable, so a full tie goes to the one named first."""
    ranks = {c.id: _rank(d, Sheet(d.state, c)) for c in fighters if not c.down}
    return sorted(ranks, key=lambda who: ranks[who])


def _rank(d: Decision, sheet: Sheet) -> tuple[Amount, Amount]:
    surprised = is_surprised(d.fight, sheet)
    if _by_reactivity(d):
        return surprised, reactivity(d.fight, sheet.character.id)
    terms = as_terms(sheet.initiative(surprised=surprised))
    throw = Throw(d, "initiative", "1d20", sheet.character, terms=terms)
    throw.record()
    return -throw.total, throw.value - throw.total
