"""Declaring an attack: its weapon, its keys, and the feats that they call on."""

from edad.ledger.characters.ammunition import check_stock
from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import is_yes
from edad.ledger.core.parameters import BONUS, WITH, Parameter
from edad.ledger.core.parts.fights import Intent
from edad.ledger.fights.steps import counted, standing_target
from edad.ledger.messages import Message
from edad.ledger.systems.edad.catalogue import BARE_HANDS
from edad.ledger.systems.edad.plans import Plan, named_in_hand
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import COMPLEX, SIMPLE
from edad.ledger.systems.edad.weapons import Wielded, usual_weapon

_POWER = Parameter("edad.key.power", "number", for_players=True, least=0)
# The GM says who is caught off guard or flanked, and whether a shot is on the run.
_FLAGS = [
    Parameter(f"edad.key.{id}", "yes-no", for_players=id not in ("sneak", "flank", "run"))
    for id in ("sneak", "flank", "double", "volley", "thrown", "moving", "melee", "run")
]
KEYS = (WITH, BONUS, _POWER, *_FLAGS)
# By the weapon's skill.
AMMUNITION = {"bow": ("arrows",), "crossbow": ("bolts",)}
# The feat that each key calls on, and the sort of attack that it is for.
FEATS = {
    "sneak": ("sneak-attack", "light"),
    "power": ("power-attack", "weighty"),
    "volley": ("volley", "fired"),
    "run": ("shot-on-the-run", "shot"),
}


def sorts(weapon: Wielded, keys: dict[str, str]) -> set[str]:
    """An attack is a shot, fired or thrown, or else is made in melee, light or weighty."""
    if weapon.gear.ranged:
        return {"shot", "fired"}
    if "thrown" in keys:
        return {"shot"}
    if weapon.item == BARE_HANDS:
        return {"melee"}
    return {"melee", "light" if weapon.gear.size == "light" else "weighty"}


def unloaded(item: str) -> str:
    """The mark that counts the simple actions left before a weapon can shoot again."""
    return f"unloaded:{item}"


def plan_attack(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    target, keys = standing_target(d, intent), dict(intent.keys)
    for flag in _FLAGS:
        if flag.id in keys and is_yes(keys.pop(flag.id), flag.id):
            keys[flag.id] = "yes"
    if power := _POWER.number(keys.pop("power", 0)):
        keys["power"] = str(power)
    if "with" in keys:
        weapon = named_in_hand(d, sheet, keys.pop("with"), "weapon", "hands")
    else:
        weapon = usual_weapon(sheet)
        armed = any(sheet.gear(item).kind == "weapon" for item in sheet.character.items)
        if armed and weapon.item == BARE_HANDS:
            d.warn("edad.bare-handed", name=sheet.character.name)
    _check_weapon(d, weapon, keys)
    _check_feats(d, weapon, keys)
    if weapon.item != BARE_HANDS:
        keys = {"with": weapon.item, **keys}
    die = weapon.gear.damage
    slots = [("hit", "1d20"), ("damage", die)]
    slots += [("hit-2", "1d20")] if "double" in keys else []
    slots += [("damage-2", die)] if keys.keys() & {"double", "volley"} else []
    cost = SIMPLE if weapon.is_quick and "double" not in keys else COMPLEX
    return Plan("attack", cost, target, keys, tuple(slots))


def _check_weapon(d: Decision, weapon: Wielded, keys: dict[str, str]) -> None:
    sheet, gear, item = weapon.sheet, weapon.gear, d.system.words.name("item", weapon.item)
    actor, is_shot = sheet.character, "shot" in sorts(weapon, keys)
    if "thrown" in keys:
        d.require(gear.thrown, "edad.not-throwable", item=item)
    for key in ("moving", "melee"):
        d.require(is_shot or key not in keys, "edad.only-for-shots", key=key)
    if counted(d.fight, actor.id, unloaded(weapon.item)):
        d.require(False, "edad.unloaded", name=actor.name, item=item)
    if gear.skill in AMMUNITION:
        check_stock(
            d, actor, (1 + ("volley" in keys)) * (1 + ("double" in keys)), AMMUNITION[gear.skill]
        )
    if pull := sheet.keyword(weapon.item, "pull"):
        bonus = sheet.bonus("str")
        d.require(pull <= bonus, "edad.too-weak", name=actor.name, pull=pull, bonus=bonus)
    if counted(d.fight, actor.id, "rage"):
        d.require(not is_shot, "edad.raging", name=actor.name)


def _check_feats(d: Decision, weapon: Wielded, keys: dict[str, str]) -> None:
    sheet, skill, name = weapon.sheet, weapon.gear.skill, weapon.sheet.character.name

    def need(feat: str, key: str) -> None:
        shown = d.system.words.name("feat", feat.rstrip(":"))
        d.require(sheet.has(feat), "edad.key-needs-feat", name=name, key=key, feat=shown)

    for key, (feat, sort) in FEATS.items():
        if key in keys:
            need(feat, key)
            fits, wanted = sort in sorts(weapon, keys), Message(f"edad.sort.{sort}")
            d.require(
                fits, "edad.wrong-weapon", feat=d.system.words.name("feat", feat), sort=wanted
            )
            need(f"weapon-handling:{skill}", key)
    if "power" in keys:
        most = max(0, sheet.bonus("str"))
        d.require(int(keys["power"]) <= most, "edad.too-much-power", name=name, most=most)
    if "double" in keys:
        need("cleave", "double")
        need(f"quick-weapon:{skill}", "double")
        once = weapon.gear.reload or keys.keys() & {"thrown", "volley"}
        d.require(not once, "edad.cannot-double")
