from edad.ledger.encounters.events import EncounterPrepared
from edad.ledger.messages import Message
from edad.projections.narration.narrator import Narrator, narrates


def several(name: str, count: int) -> object:
    return name if count == 1 else Message("told.encounter.several", name=name, count=count)


@narrates("encounter.prepared")
def _prepared(t: Narrator, event: EncounterPrepared) -> object:
    foes = [several(t.name(who), count) for who, count in event.members.items()]
    return Message("told.encounter.prepared", name=event.name, foes=foes)
