"""What each action needs to be declared, and what it does when the stack resolves."""

from typing import NamedTuple

from edad.ledger.characters.events import ConditionAdded, ItemDamaged
from edad.ledger.characters.health import heal, wound
from edad.ledger.characters.state import Character
from edad.ledger.decision import Decision
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Throw, rolled_amount, terms_of
from edad.ledger.fights.rules import Intent
from edad.ledger.fights.state import Action
from edad.ledger.fights.steps import is_up, remark, resolve
from edad.ledger.keys import read_keys
from edad.ledger.names import clean_label, labelled, pick_word
from edad.ledger.numbers import whole
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad import sheet
from edad.ledger.systems.edad.catalogue import BARE_HANDS, ITEMS, Gear
from edad.ledger.systems.edad.options import DEFENCE

DEFENCES = ("parry", "dodge")
_KEYS = {
    "attack": ("with", "bonus"),
    "parry": ("with", "bonus"),
    "dodge": ("bonus",),
    "cast": ("name", "cost", "damage", "heal", "condition"),
}


class Plan(NamedTuple):
    verb: str
    target: Character | None
    keys: dict[str, str]
    simple: bool
    slots: tuple[tuple[str, str], ...] = ()


def _gear(character: Character, item: str | None) -> Gear:
    return ITEMS[character.items[item].kind] if item in character.items else BARE_HANDS


def _usual_weapon(character: Character) -> str | None:
    return next(reversed(sheet.sound_items(character, "weapon")), None)


def attack_is_simple(character: Character, item: str | None = None) -> bool:
    weapon = _gear(character, item or _usual_weapon(character))
    return sheet.has_feat(character, "quick-weapon", weapon.skill)


def plan(d: Decision, intent: Intent) -> Plan:
    actor, target = intent.actor, intent.target
    verb = pick_word("action", intent.verb, d.system.labels("action", *_KEYS))
    keys = read_keys(intent.keys, d.system.labels("key", *_KEYS[verb]))
    if "bonus" in keys:
        keys["bonus"] = str(whole(keys["bonus"], "bonus"))
    if verb == "cast":
        return _plan_spell(d, actor, target, keys)
    if verb != "dodge":
        item = d.system.find_item(actor, keys["with"]) if "with" in keys else _usual_weapon(actor)
        if item and item not in sheet.sound_items(actor, "weapon"):
            raise Refusal("edad.not-a-weapon", item=d.system.name("item", item))
        keys |= {"with": item} if item else {}
    if verb == "attack":
        if target is None or target is actor:
            raise Refusal("fight.needs-target", action=d.system.name("action", verb))
        if target.down:
            raise Refusal("fight.target-down", name=target.name)
        slots = (("hit", "1d20"), ("damage", _gear(actor, keys.get("with")).damage))
        return Plan(verb, target, keys, attack_is_simple(actor, keys.get("with")), slots)
    fighter = d.fight.fighters[actor.id]
    attacked = any(a.verb == "attack" and a.target == actor.id for a in d.fight.stack)
    d.require(attacked, "edad.not-attacked", name=actor.name)
    d.require(not fighter.surprised or "alert" in fighter.marks, "edad.surprised", name=actor.name)
    d.require(verb == "dodge" or "with" in keys, "edad.nothing-to-parry-with", name=actor.name)
    return Plan(verb, None, keys, True, ((verb, "1d20"),))


def _plan_spell(
    d: Decision, actor: Character, target: Character | None, keys: dict[str, str]
) -> Plan:
    cost = pick_word(
        "value", keys.pop("cost", "complex"), labelled("edad.value", ("simple", "complex"))
    )
    if target is None and keys.keys() & {"damage", "heal", "condition"}:
        raise Refusal("fight.needs-target", action=d.system.name("action", "cast"))
    if target and target.down and "heal" not in keys:
        raise Refusal("fight.target-down", name=target.name)
    if "name" in keys:
        keys["name"] = clean_label(keys["name"])
    if target and "condition" in keys:
        keys["condition"] = d.system.read_condition(target, keys["condition"])
    slots = tuple((purpose, keys[purpose]) for purpose in ("damage", "heal") if purpose in keys)
    return Plan("cast", target, keys, cost == "simple", slots)


class _Guard:
    """A parry or a dodge. It is rolled once, against the first blow that would land."""

    def __init__(self, action: Action) -> None:
        self.action = action
        self.throw: Throw | None = None


def resolve_stack(d: Decision) -> None:
    guards: dict[str, _Guard] = {}
    for action in reversed(list(d.fight.stack)):
        actor = d.state.character(action.actor)
        target = d.state.character(action.target) if action.target else None
        # Healing is the one thing that the fallen are a fit target for.
        reachable = target is None or (
            d.fight.holds(target.id) and (not target.down or "heal" in action.keys)
        )
        if not (is_up(d.state, actor.id) and reachable):
            resolve(d, action, lost=True)
        elif action.verb in DEFENCES:
            guards[actor.id] = _Guard(action)
        else:
            if action.verb == "attack" and target:
                _strike(d, action, actor, target, guards.get(target.id))
            elif action.verb == "cast":
                _cast(d, action, actor, target)
            resolve(d, action)
    for guard in guards.values():
        resolve(d, guard.action)


def _weapon_terms(character: Character, action: Action) -> list[Term]:
    skill = _gear(character, action.keys.get("with")).skill
    if skill is None:
        own = terms_of(("edad.stat.dex", sheet.bonus(character, "dex")))
    else:
        handling = 2 if sheet.has_feat(character, "weapon-handling", skill) else 0
        own = [*sheet.score_terms(character, skill), *terms_of(("edad.term.handling", handling))]
    return [*own, *_stated_bonus(action)]


def _stated_bonus(action: Action) -> list[Term]:
    return terms_of(("rule.term.bonus", int(action.keys.get("bonus", 0))))


def _strike(
    d: Decision, action: Action, actor: Character, target: Character, guard: _Guard | None
) -> None:
    weapon = _gear(actor, action.keys.get("with"))
    hit = Throw(d, "hit", "1d20", actor, action, _weapon_terms(actor, action))
    outcome, stopped_by, defence = "hit", None, None
    if not hit.check("edad.check.defence", DEFENCE.number(d.state)):
        outcome = "missed"
    elif guard:
        if guard.throw is None:
            terms = [*sheet.score_terms(target, "agility"), *_stated_bonus(guard.action)]
            if guard.action.verb == "parry":
                terms = _weapon_terms(target, guard.action)
            defence = guard.throw = Throw(d, guard.action.verb, "1d20", target, guard.action, terms)
        if not hit.oppose(guard.throw, f"rule.purpose.{guard.action.verb}"):
            outcome = "parried" if guard.action.verb == "parry" else "dodged"
            stopped_by = guard.action.keys.get("with")
    for armour in sheet.sound_items(target, "armour") if outcome == "hit" else ():
        label = d.system.label("item", armour)
        if not hit.check(label, _gear(target, armour).guard, kind="item", who=target):
            outcome, stopped_by = "absorbed", armour
            break
    hit.record(against=target)
    if defence:
        defence.record(against=actor)
    critical = outcome == "hit" and hit.value >= weapon.critical
    remark(d, f"edad.blow.{'critical' if critical else outcome}", actor, target)
    if outcome == "hit" or stopped_by:
        amount = _damage(d, action, actor, target, weapon, times=2 if critical else 1)
        if stopped_by:
            d.emit(ItemDamaged(who=target.id, item=stopped_by, amount=amount), target.audience)
        else:
            wound(d, target, amount)


def _damage(
    d: Decision, action: Action, actor: Character, target: Character, weapon: Gear, times: int
) -> int:
    strength = terms_of(("edad.stat.str", sheet.bonus(actor, "str")))
    throw = Throw(d, "damage", weapon.damage, actor, action, strength)
    throw.times = times
    throw.terms += terms_of(("edad.term.minimum", max(0, 1 - throw.total)))
    throw.record(against=target)
    return int(throw.total)


def _cast(d: Decision, action: Action, actor: Character, target: Character | None) -> None:
    remark(d, "edad.spell-cast", actor, target)
    if target is None:
        return
    for purpose, effect in (("damage", wound), ("heal", heal)):
        if expression := action.keys.get(purpose):
            amount = rolled_amount(d, purpose, expression, actor, action=action, against=target)
            effect(d, target, amount)
    if condition := action.keys.get("condition"):
        d.emit(ConditionAdded(who=target.id, condition=condition), target.audience)
