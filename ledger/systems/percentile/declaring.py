"""What each action needs to be declared. Nothing happens until the round is resolved."""

from edad.ledger.characters.ammunition import check_stock
from edad.ledger.core.decision import Decision
from edad.ledger.core.keys import is_yes
from edad.ledger.core.names import clean_label, clean_text
from edad.ledger.core.parameters import Parameter, by_id, read_parameters
from edad.ledger.core.parts.fights import Intent, Preview
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.notation import check_dice
from edad.ledger.fights.pools import priced
from edad.ledger.fights.steps import check_target, counted, declare, mark, needs_target, opponents
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.percentile import actions, contact, sheet
from edad.ledger.systems.percentile.actions import OFFENCES, RULES

Keys = dict[str, str]
# What the table sees of an NPC's action, or can count for itself.
_PUBLIC = ("name", "text", "distance", "ranged", "cost", "aimed")


def _read_value(key: Parameter, text: str) -> str:
    if key.kind == "dice":
        return check_dice(text)
    if key.kind == "yes-no":
        return "yes" if is_yes(text, key.id) else ""
    if key.kind == "number":
        return str(key.number(text.rstrip(" %") if key.id in ("bonus", "chance") else text))
    return clean_label(text) if key.id == "name" else " ".join(clean_text(text, "text").split())


def _read(d: Decision, intent: Intent) -> Intent:
    verb = d.system.fights.read_verb(d.system, intent.verb)
    declared = by_id(*actions.SIGNATURES[verb].parameters)
    typed = read_parameters(intent.keys, declared.values())
    keys = {id: value for id, text in typed.items() if (value := _read_value(declared[id], text))}
    if verb == "charge":
        gap = contact.gap(d.fight, intent.actor.id, intent.target.id) if intent.target else 0
        run_up = min(max(gap, actions.SHORTEST_CHARGE), RULES[verb].metres)
        keys.setdefault("distance", str(run_up))
    return intent._replace(verb=verb, keys=keys)


def _check_target(d: Decision, intent: Intent) -> None:
    actor, verb, target, keys, _ = intent
    if target and RULES[verb].target == "none":
        raise Refusal("percentile.no-target", action=d.system.words.name("action", verb))
    needed = RULES[verb].target == "one"
    if (target is None and needed) or (target is actor and (needed or verb in actions.DEFENCES)):
        raise needs_target(d, verb)
    if target is None and verb == "cast" and keys.keys() & {"damage", "heal"}:
        raise Refusal("percentile.spell-needs-target")
    if verb in (*OFFENCES, "cast"):
        check_target(intent)


def _check_rules(d: Decision, intent: Intent) -> None:
    actor, verb, target, keys, _ = intent
    fight, rule, name = d.fight, RULES[verb], actor.name
    if rule.limit:
        within = actions.is_within_limits(fight, actor.id, verb)
        d.require(within, f"percentile.once.{rule.limit}", name=name)
    distance = int(keys.get("distance", 0))
    d.require(distance <= rule.metres, "percentile.too-far", distance=distance, most=rule.metres)
    if verb == "charge":
        least = actions.SHORTEST_CHARGE
        d.require(distance >= least, "percentile.short-charge", least=least, most=rule.metres)
    if verb in OFFENCES and target and "ranged" not in keys:
        _check_reach(d, actor, target, charge=distance)
    elif verb in OFFENCES and "ranged" in keys:
        check_stock(d, actor, 1 + (verb == "all-out"))
    elif verb == "shout":
        count = sum(any(map(str.isalnum, word)) for word in keys.get("text", "").split())
        most = actions.MOST_WORDS
        d.require(count <= most, "percentile.long-shout", count=count, most=most)
    elif verb == "regenerate":
        d.require(not sheet.has_regenerated(d.state, actor), "percentile.regenerated", name=name)
    elif verb == "cast":
        check_spell(d, actor, keys)


def _check_reach(d: Decision, actor: Character, target: Character, charge: int) -> None:
    """`charge` is the length of the run-up, if there is one."""
    fight, names = d.fight, {"name": actor.name, "target": target.name}
    if charge:
        d.require(
            not contact.in_contact(fight, actor.id, target.id), "percentile.no-run-up", **names
        )
    gap = contact.gap_as_declared(fight, actor.id, target.id)
    d.require(gap <= charge, "percentile.out-of-reach", metres=gap, **names)
    if gap <= charge and contact.will_outrun(fight, actor.id, target.id, charge):
        d.warn("percentile.outrun", **names)


def check_spell(d: Decision, caster: Character, keys: Keys) -> None:
    hindered = [
        d.system.words.name("condition", condition) for condition in sheet.hindrances(caster)
    ]
    d.require(not hindered, "percentile.hindered", name=caster.name, conditions=hindered)
    waiting = d.state.fight.stack if d.state.fight else []
    promised = sum(int(a.keys.get("essence", 0)) for a in waiting if a.actor == caster.id)
    price, held = int(keys.get("essence", 0)), max(0, sheet.essence(caster) - promised)
    d.require(price <= held, "percentile.no-essence", name=caster.name, price=price, held=held)
    if "bonus" in keys and "chance" not in keys:
        raise Refusal("percentile.bonus-to-what")


def _runs_on(cost: int, left: int) -> bool:
    """A spell that is longer than a round takes what is left, and owes the rest."""
    return cost > actions.ACTIONS_A_ROUND and left > 0


def _check_cost(d: Decision, actor: Character, verb: str, cost: int) -> None:
    fight, who = d.fight, actor.id
    left = actions.actions_left(fight, who)
    casting = "casting" in fight.fighters[who].marks
    d.require(
        cost <= left or _runs_on(cost, left),
        "percentile.still-casting" if casting else "percentile.no-actions",
        name=actor.name,
        action=Message(f"percentile.action.{verb}"),
        cost=cost,
        left=left,
    )


def _pay(d: Decision, actor: Character, verb: str, cost: int) -> None:
    fight, who = d.fight, actor.id
    left = actions.actions_left(fight, who)
    used = counted(fight, who, "used") + min(cost, left)
    mark(d, who, {"used": used or None, "declared": (*actions.declared_verbs(fight, who), verb)})
    if _runs_on(cost, left):
        mark(d, who, {"owed": cost - left, "casting": d.entry})


def _slots(d: Decision, intent: Intent) -> list[tuple[str, str]]:
    actor, verb, _, keys, _ = intent
    damage = keys.get("damage", sheet.damage(actor))
    if verb in OFFENCES:
        blow = [("hit", sheet.D100), ("damage", damage)]
        second = [(f"{purpose}-2", dice) for purpose, dice in blow]
        return [*blow, *second] if verb == "all-out" else blow
    if verb == "cast":
        roll = [("spell", sheet.D100)] if "chance" in keys else []
        return [*roll, *((key, keys[key]) for key in ("damage", "heal") if key in keys)]
    if verb == "defend":
        more = range(2, len(opponents(d.state, actor.id)) + 1)
        return [(purpose, sheet.D100) for purpose in ("parry", *(f"parry-{nth}" for nth in more))]
    return [(verb, sheet.D100)] if verb in actions.DEFENCES else []


def _checked(d: Decision, intent: Intent) -> tuple[Intent, int]:
    """The action as it is stored, and how many actions it takes."""
    intent = _read(d, intent)
    _check_target(d, intent)
    _check_rules(d, intent)
    cost = int(intent.keys.get("cost", RULES[intent.verb].cost))
    _check_cost(d, intent.actor, intent.verb, cost)
    return intent, cost


def preview(d: Decision, intent: Intent) -> Preview:
    intent, cost = _checked(d, intent)
    prices = {"actions": cost, "essence": int(intent.keys.get("essence", 0))}
    return Preview(priced(d, prices), _slots(d, intent))


def _is_attack(d: Decision, intent: Intent) -> bool:
    """By a weapon, or by a spell that is rolled against a foe and is no cure."""
    actor, verb, target, keys, _ = intent
    at_foe = target is not None and target.id in opponents(d.state, actor.id)
    cures = "heal" in keys and "damage" not in keys
    return verb in OFFENCES or ("chance" in keys and at_foe and not cures)


def announce(d: Decision, intent: Intent) -> None:
    intent, cost = _checked(d, intent)
    actor, verb, target, keys, reaction = intent
    if {"percentile.out-of-reach", "percentile.hindered"} & set(d.overruled):
        # These two are checked again when the round is resolved, and the ruling must hold then.
        keys["overruled"] = "yes"
    _pay(d, actor, verb, cost)
    if "aim" in d.fight.fighters[actor.id].marks and _is_attack(d, intent):
        keys["aimed"] = "yes"
    mark(d, actor.id, {"aim": d.fight.round if verb == "concentrate" else None})
    declare(
        d, actor, verb, target, keys, reaction=reaction, slots=_slots(d, intent), public=_PUBLIC
    )
