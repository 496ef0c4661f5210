"""The round's declarations take effect, one fighter after another."""

from edad.ledger.characters.ammunition import use_up
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.parts.fights import only_in_fight
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.rolling import Throw, terms_of
from edad.ledger.fights import engagement
from edad.ledger.fights.riders import deal
from edad.ledger.fights.steps import (
    aimed_at,
    counted,
    is_possible,
    is_up,
    mark,
    opponents,
    remark,
    resolve,
    sole,
    within_reach,
)
from edad.ledger.systems.percentile import actions, contact, sheet
from edad.ledger.systems.percentile.actions import DEFENCES, MODIFIER, MOVES, OFFENCES
from edad.ledger.systems.percentile.blows import (
    Blow,
    Guards,
    amount_of,
    chance_of,
    open_guard,
    stated_terms,
    strike,
)
from edad.ledger.systems.percentile.declaring import check_spell
from edad.ledger.systems.percentile.events import EssenceRegained, EssenceSpent


def resolve_round(d: Decision, order: list[CharacterId]) -> None:
    fight = d.fight
    if fight.stack:
        remark(d, "percentile.resolution", number=fight.round)
    guards = Guards(fight.stack)
    for who in order:
        exposed = False
        for action in [a for a in fight.stack if a.actor == who and a.verb not in DEFENCES]:
            done = _take_effect(d, action, guards)
            exposed |= done and action.verb == "all-out"
        mark(d, who, {"exposed": exposed or None})
    for guard in guards.actions:
        resolve(d, guard, lost=not (guards.has_served(guard) or is_up(d.state, guard.actor)))
    for who in fight.fighters:
        _begin_afresh(d, who)


def lose(d: Decision, action: Action) -> None:
    resolve(d, action, lost=True)
    if d.fight.fighters[action.actor].marks.get("casting") == action.entry:
        mark(d, action.actor, {"casting": None, "owed": None})
    if action.verb == "concentrate":
        mark(d, action.actor, {"aim": None})


def _begin_afresh(d: Decision, who: CharacterId) -> None:
    """A spell that runs on takes its share of the next round's actions first."""
    fight = d.fight
    owed = counted(fight, who, "owed")
    paid = min(owed, actions.ACTIONS_A_ROUND)
    mark(d, who, {"used": paid or None, "owed": owed - paid or None, "declared": None})


def _take_effect(d: Decision, action: Action, guards: Guards) -> bool:
    """Whether the action was carried out."""
    fight, actor, verb = d.fight, d.state.character(action.actor), action.verb
    target = d.state.character(action.target) if action.target else None
    if not is_up(d.state, actor.id) or _is_thwarted(d, action, actor):
        lose(d, action)
        return False
    if fight.fighters[actor.id].marks.get("casting") == action.entry:
        if owed := counted(fight, actor.id, "owed"):
            remark(d, "percentile.done.casting", actor, owed=owed)
            return False
        mark(d, actor.id, {"casting": None})
    if verb == "run":
        _draw_free_attacks(d, action, actor, guards)
        if actor.down:
            lose(d, action)
            return False
    if verb in MOVES:
        contact.moved(d, action)
    if target and _falls_short(d, action, target):
        remark(d, "percentile.done.out-of-reach", actor, target)
        lose(d, action)
        return False
    if verb in OFFENCES and target:
        _attack(d, action, actor, target, guards)
    elif verb == "cast":
        _cast(d, action, actor)
    else:
        _do_otherwise(d, action, actor)
    resolve(d, action)
    return True


def _is_thwarted(d: Decision, action: Action, actor: Character) -> bool:
    if action.verb in (*OFFENCES, "cast") and not is_possible(d, action):
        return True
    if action.verb == "cast" and sheet.hindrances(actor) and "overruled" not in action.keys:
        remark(d, "percentile.done.hindered", actor)
        return True
    return False


def _falls_short(d: Decision, action: Action, target: Character) -> bool:
    in_melee = actions.is_melee(action) and "overruled" not in action.keys
    return in_melee and contact.gap(d.fight, action.actor, target.id) > 0


def _draw_free_attacks(d: Decision, run: Action, runner: Character, guards: Guards) -> None:
    foes = set(opponents(d.state, runner.id)) & set(engagement.engaged_with(d.fight, runner.id))
    for foe in [d.state.character(who) for who in d.fight.order if who in foes]:
        if not runner.down:
            remark(d, "percentile.done.free-attack", foe, runner)
            strike(d, Blow(run, foe, runner, sheet.damage(foe)), guards)


def _attack(
    d: Decision, action: Action, actor: Character, target: Character, guards: Guards
) -> None:
    modifier = {"charge": MODIFIER, "all-out": -MODIFIER}.get(action.verb, 0)
    # A longer charge, which the GM may allow, deals no more.
    distance = min(int(action.keys.get("distance", 0)), actions.RULES["charge"].metres)
    blow = Blow(
        action,
        actor,
        target,
        action.keys.get("damage", sheet.damage(actor)),
        ranged="ranged" in action.keys,
        to_hit=(*terms_of((f"percentile.action.{action.verb}", modifier)), *stated_terms(action)),
        to_damage=(*terms_of(("percentile.action.charge", distance // actions.SHORTEST_CHARGE)),),
    )
    strike(d, blow, guards)
    if twice := action.verb == "all-out" and not target.down:
        strike(d, blow._replace(suffix="-2"), guards)
    if blow.ranged:
        use_up(d, actor, 1 + twice)


def _cast(d: Decision, action: Action, caster: Character) -> None:
    keys = action.keys
    if "name" in keys:
        remark(d, "percentile.done.cast-named", caster, texts={"name": keys["name"]})
    else:
        remark(d, "percentile.done.cast", caster)
    _work_spell(d, action, caster, within_reach(d, action))


def _work_spell(d: Decision, action: Action, caster: Character, targets: list[Character]) -> None:
    keys, target = action.keys, sole(targets)
    if price := min(int(keys.get("essence", 0)), sheet.essence(caster)):
        d.emit(EssenceSpent(who=caster.id, amount=price), caster.audience)
    if "chance" in keys:
        throw = Throw(d, "spell", sheet.D100, caster, action)
        chance = terms_of(("percentile.purpose.spell", int(keys["chance"])))
        exposed = open_guard(d, caster, target) if target else []
        works = sheet.is_under(throw, [*chance, *stated_terms(action), *exposed])
        throw.record(against=target)
        if not works:
            return
    damage, healing = (
        amount_of(Throw(d, key, keys[key], caster, action), target) if key in keys else None
        for key in ("damage", "heal")
    )
    deal(d, action, targets, damage=damage, healing=healing)


def roll_saved(d: Decision, actor: Character, action: Action) -> None:
    """A spell costs its essence, and an attack meets no defence."""
    targets = aimed_at(d, action)
    if action.verb == "cast":
        check_spell(d, actor, action.keys)
        _work_spell(d, action, actor, targets)
        return
    if action.verb != "attack":
        raise only_in_fight(d, action)
    hit = Throw(d, "hit", sheet.D100, actor)
    lands = sheet.is_under(hit, [*chance_of(actor, "attack"), *stated_terms(action)])
    hit.record(against=sole(targets))
    if lands:
        damage = Throw(d, "damage", action.keys.get("damage", sheet.damage(actor)), actor)
        deal(d, action, targets, damage=amount_of(damage, sole(targets)))


def _do_otherwise(d: Decision, action: Action, actor: Character) -> None:
    remark(d, f"percentile.done.{action.verb}", actor)
    if action.verb == "regenerate":
        regained = min(actions.REGENERATED, sheet.number(actor, "essence-spent"))
        d.emit(EssenceRegained(who=actor.id, amount=regained), actor.audience)
