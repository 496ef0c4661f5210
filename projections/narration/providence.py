from edad.ledger.providence.events import CultAdded, ProvidenceMoved
from edad.projections.narration.context import movement_reason, with_balance
from edad.projections.narration.narrator import Narrator, aside, narrates, sentence

# The sentence before these movements has already said what they are for.
_SELF_EVIDENT = ("offering", "power", "reroll", "intervention", "award")


@narrates("providence.moved")
def _providence(t: Narrator, event: ProvidenceMoved) -> object:
    now = None
    if t.now and (pool := t.now.character(event.who).pools.get(event.cult)):
        now = pool.hidden if event.hidden else pool.known
    evident = event.kind in _SELF_EVIDENT
    why = None if evident else movement_reason("providence", event.kind, event.reason)
    key = "told.providence.hidden-change" if event.hidden else "told.providence.change"
    return sentence(aside(with_balance(t.message(key, event), now), why))


@narrates("providence.cult-added")
def _cult(t: Narrator, event: CultAdded) -> object:
    return t.message(
        "told.providence.exclusive" if event.exclusive else "told.providence.cult", event
    )
