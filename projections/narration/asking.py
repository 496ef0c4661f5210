from edad.ledger.dice.events import TestAsked
from edad.projections.narration.narrator import Narrator, narrates


@narrates("dice.asked")
def _asked(t: Narrator, event: TestAsked) -> object:
    if not t.is_last(event, "testers"):
        return None
    form = "plain" if event.dc is None else "secret" if event.secret else "against"
    return t.message(f"told.asked.{form}", event, skill=t.system.trials.name_of(event.skill))
