"""Named actions outside a fight."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.parts.fights import only_in_fight
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.fights.riders import roll_and_deal
from edad.ledger.fights.steps import aimed_at, sole
from edad.ledger.systems.edad.blows import criticals_of, damage_throw, hit_terms
from edad.ledger.systems.edad.plans import named_in_hand
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.trials import d20
from edad.ledger.systems.edad.weapons import usual_weapon


def roll_saved(d: Decision, actor: Character, action: Action) -> None:
    """A blow is rolled and not dealt: guards and armour belong to a fight."""
    targets, sheet, keys = aimed_at(d, action), Sheet(d.state, actor), action.keys
    if action.verb == "cast":
        roll_and_deal(d, action, targets)
        return
    if action.verb != "attack":
        raise only_in_fight(d, action)
    named = keys.get("with")
    weapon = named_in_hand(d, sheet, named, "weapon", "hands") if named else usual_weapon(sheet)
    hit = d20(d, "hit", actor, hit_terms(weapon, action))
    hit.record(against=sole(targets), for_success=True)
    criticals = criticals_of(hit, weapon, action)
    damage_throw(d, "damage", weapon, action, criticals).record(against=sole(targets))
    if targets:
        d.warn("action.not-dealt")
