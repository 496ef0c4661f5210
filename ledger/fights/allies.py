"""A blow at an ally or at oneself is allowed, but is most often a slip: the turn had moved on."""

from collections.abc import Sequence
from contextlib import suppress

from edad.ledger.core.decision import Decision
from edad.ledger.core.parameters import DAMAGE
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.characters import Character
from edad.ledger.fights import named
from edad.ledger.refusal import Refusal


def warn_of_allies(d: Decision, intent: Intent, targets: Sequence[Character]) -> None:
    fighters, actor = d.fight.fighters, intent.actor
    side = fighters[actor.id].side
    allies = [c.name for c in targets if c.id != actor.id and fighters[c.id].side == side]
    if allies and _is_blow(d, intent):
        d.warn("fight.at-ally", name=actor.name, allies=allies, side=side)
    elif [c.id for c in targets] == [actor.id] and _is_blow(d, intent):
        d.warn("fight.at-self", name=actor.name)


def _is_blow(d: Decision, intent: Intent) -> bool:
    system = d.system
    _, verb, keys = named.spelled_out(system, intent.actor, intent.verb, intent.keys)
    if DAMAGE.id in keys or system.fights.read_verb(system, verb) == "attack":
        return True
    with suppress(Refusal):
        slots = named.preview(Decision.rehearsal(d.state), intent).slots
        return any(purpose.startswith(DAMAGE.id) for purpose, _ in slots)
    return False
