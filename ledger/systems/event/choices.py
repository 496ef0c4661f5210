"""The usual moves."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.characters import Character
from edad.ledger.fights import engagement
from edad.ledger.fights.offers import action
from edad.ledger.fights.steps import allies, opponents, standing
from edad.ledger.systems.event import budget
from edad.ledger.systems.event.actions import INTERRUPT
from edad.ledger.systems.event.keys import KINDS, MAGIC
from edad.ledger.systems.event.moves import REACH
from edad.ledger.systems.event.weapons import Means, items_of

# A figure to type over, for a technique that has no fixed energy.
_SOME_ENERGY = "10"


def actions(d: Decision, character: Character) -> Iterator[Offer]:
    state, fight = d.state, d.fight
    who = character.id
    free, foes = budget.free_slots(fight, who), tuple(opponents(state, who))
    items = items_of(character, *KINDS)
    for item in items:
        means, keys = Means.of(character, {"with": item}), {"with": item}
        if means.kind in MAGIC and "energy" not in means.values:
            keys["energy"] = _SOME_ENERGY
        if foes:
            yield action(d, who, "attack", foes, keys)
        if means.kind == "divine":
            yield action(d, who, "heal", allies(fight, who), keys)
    if foes and not items:
        yield action(d, who, "attack", foes)
    if free:
        slot = {} if "main" in free else {"slot": "secondary"}
        yield action(d, who, "utility", keys={"stat": "perception", **slot})
    verb = "disengage" if engagement.engaged_with(fight, who) else "move"
    for name, metres in REACH[verb].items():
        if name in free:
            yield action(d, who, verb, keys={"distance": str(metres)})


def reactions(d: Decision) -> Iterator[Offer]:
    """Anyone may react, but only the sides that the turn threatens are listed."""
    state, fight = d.state, d.fight
    sides: dict[str, list[str]] = {}
    for who in standing(state):
        sides.setdefault(fight.fighters[who].side, []).append(who)
    acting = {fight.fighters[who].side for who in fight.may_act}
    for members in (members for side, members in sides.items() if side not in acting):
        for who in members:
            if state.character(who).known:
                yield action(
                    d, who, "defend", keys=_best_guard(state.character(who)), reaction=True
                )
                others = (other for other in members if other != who)
                yield action(d, who, "intercept", others, reaction=True)
                able = (other for other in fight.may_act if budget.free_slots(fight, other))
                yield action(d, who, INTERRUPT, able, reaction=True)


def _best_guard(character: Character) -> dict[str, str]:
    """The key that names the item with the highest bonus, such as a shield."""
    bonuses = {name: int(item.traits.get("bonus", 0)) for name, item in character.items.items()}
    best = max(bonuses, key=bonuses.__getitem__, default=None)
    return {"with": best} if best and bonuses[best] > 0 else {}
