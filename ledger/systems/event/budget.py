"""What a fighter has left in the round."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.steps import mark, marked
from edad.ledger.messages import Message
from edad.ledger.systems.event.keys import SLOTS

DEFENCES_A_ROUND = 2


def spent(fight: Fight, who: CharacterId) -> tuple[str, ...]:
    """The slots of their actions in this round, and the verbs of their defensive ones."""
    return marked(fight.fighters[who].marks, "spent")


def free_slots(fight: Fight, who: CharacterId) -> list[str]:
    return [slot for slot in SLOTS if slot not in spent(fight, who)]


def defences_left(fight: Fight, who: CharacterId) -> int:
    return max(0, DEFENCES_A_ROUND - sum(what not in SLOTS for what in spent(fight, who)))


def check(d: Decision, actor: Character, what: str) -> None:
    fight, name = d.fight, actor.name
    if what in SLOTS:
        key = "event.slot-spent" if free_slots(fight, actor.id) else "event.turn-spent"
        slot = Message(f"event.value.{what}")
        d.require(what in free_slots(fight, actor.id), key, name=name, slot=slot)
    else:
        d.require(defences_left(fight, actor.id), "event.no-defence-left", name=name)
        again = what == "intercept" and what in spent(fight, actor.id)
        d.require(not again, "event.one-interception", name=name)


def spend(d: Decision, actor: Character, what: str) -> None:
    mark(d, actor.id, {"spent": (*spent(d.fight, actor.id), what)})
