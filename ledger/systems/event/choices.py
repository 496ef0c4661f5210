"""What can be done now."""

from collections.abc import Iterator

from edad.ledger.core.fight_rules import Choice
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.steps import opponents, standing
from edad.ledger.systems.event import budget
from edad.ledger.systems.event.actions import REACH
from edad.ledger.systems.event.weapons import KINDS, MAGIC, Means, items_of

# A figure to type over, for a technique that has no fixed energy.
_SOME_ENERGY = "10"


def actions(state: State, fight: Fight, character: Character) -> Iterator[Choice]:
    who, side = character.id, fight.fighters[character.id].side
    free, foes = budget.free_slots(fight, who), tuple(opponents(state, who))
    friends = tuple(other for other in fight.present() if fight.fighters[other].side == side)
    items = items_of(character, *KINDS)
    for item in items:
        means, keys = Means.of(character, {"with": item}), {"with": item}
        if means.kind in MAGIC and "energy" not in means.values:
            keys["energy"] = _SOME_ENERGY
        if means.slot in free and foes:
            yield Choice("act", who, "attack", foes, keys)
        if means.slot in free and means.kind == "divine":
            yield Choice("act", who, "heal", friends, keys)
    if "main" in free and foes and not items:
        yield Choice("act", who, "attack", foes)
    if free:
        slot = {} if "main" in free else {"slot": "secondary"}
        yield Choice("act", who, "utility", keys={"stat": "perception", **slot})
    verb = "disengage" if budget.engaged_with(fight, who) else "move"
    for name, metres in REACH[verb].items():
        if name in free:
            yield Choice("act", who, verb, keys={"distance": str(metres)})


def reactions(state: State, fight: Fight) -> Iterator[Choice]:
    """Anyone may react, but only the sides that the turn threatens are listed."""
    sides: dict[str, list[str]] = {}
    for who in standing(state):
        sides.setdefault(fight.fighters[who].side, []).append(who)
    acting = {fight.fighters[who].side for who in fight.may_act}
    for members in (members for side, members in sides.items() if side not in acting):
        for who in members:
            if state.character(who).known and budget.defences_left(fight, who):
                yield Choice("react", who, "defend")
                allies = tuple(other for other in members if other != who)
                if allies and "intercept" not in budget.spent(fight, who):
                    yield Choice("react", who, "intercept", allies)
