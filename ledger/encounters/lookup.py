from edad.ledger.core import lookup
from edad.ledger.core.names import only, unknown
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Encounter


def find_encounter(state: State, text: str) -> Encounter:
    names = [(encounter.name, key) for key, encounter in state.encounters.items()]
    if not (fits := lookup.fitting(text, names)):
        raise unknown("encounter", text, (name for name, _ in names))
    return state.encounters[only("encounter", text, fits)]
