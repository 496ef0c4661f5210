"""An attack as it resolves: the roll, what stands in its way, and the damage."""

from dataclasses import dataclass

from edad.ledger.characters.ammunition import use_up
from edad.ledger.characters.belonging_events import ItemDamaged
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import sum_of
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Throw, as_terms, terms_of
from edad.ledger.fights.riders import deal
from edad.ledger.fights.steps import mark, remark
from edad.ledger.systems.edad.attacks import AMMUNITION, sorts, unloaded
from edad.ledger.systems.edad.catalogue import BARE_HANDS
from edad.ledger.systems.edad.guards import can_be_dodged, is_feinted
from edad.ledger.systems.edad.options import DEFENCE
from edad.ledger.systems.edad.outfit import place
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.trials import d20, skill_terms
from edad.ledger.systems.edad.weapons import Wielded

_SHOT_PENALTY = -4


@dataclass(eq=False, repr=False)
class Guard:
    """A parry or a dodge. It is rolled once, against the first blow that would land."""

    action: Action
    throw: Throw | None = None


def stated_bonus(action: Action) -> list[Term]:
    return terms_of(("rule.term.bonus", int(action.keys.get("bonus", 0))))


def wielded_in(d: Decision, action: Action) -> Wielded:
    sheet = Sheet(d.state, d.state.character(action.actor))
    return Wielded(sheet, action.keys.get("with", BARE_HANDS))


def _weapon_terms(held: Wielded) -> list[Term]:
    if held.gear.kind == "shield" or not held.gear.skill:
        return as_terms(held.parry())
    return [*skill_terms(held.sheet, held.gear.skill), *as_terms(held.hit_bonuses())]


def hit_terms(weapon: Wielded, action: Action) -> list[Term]:
    keys = action.keys
    steps_back = weapon.allows("shot-on-the-run") and weapon.is_quick
    penalised = {
        "moving": not weapon.allows("precise-shot"),
        "melee": not steps_back,
        "volley": True,
    }
    penalties = (key for key, applies in penalised.items() if applies and key in keys)
    return [
        *_weapon_terms(weapon),
        *terms_of(("edad.term.power", -int(keys.get("power", 0)))),
        *terms_of(*((f"edad.term.{key}", _SHOT_PENALTY) for key in penalties)),
        *stated_bonus(action),
    ]


def criticals_of(hit: Throw, weapon: Wielded, action: Action) -> int:
    """A critical face and a sneak attack count for one each."""
    return (hit.value >= sum_of(weapon.critical())) + ("sneak" in action.keys)


def damage_throw(
    d: Decision, purpose: str, weapon: Wielded, action: Action, criticals: int = 0
) -> Throw:
    gear = weapon.gear
    power = int(action.keys.get("power", 0)) * (2 if gear.size == "heavy" else 1)
    terms = [*as_terms(weapon.damage_bonus()), *terms_of(("edad.term.power", power))]
    throw = Throw(d, purpose, gear.damage, weapon.sheet.character, action, terms)
    # Criticals add up: doubled twice is tripled.
    throw.times = 1 + criticals * (gear.multiplier - 1)
    throw.terms += terms_of(("edad.term.minimum", max(0, 1 - throw.total)))
    return throw


class Attack:
    def __init__(self, d: Decision, action: Action, target: Character, guards: list[Guard]) -> None:
        self.d = d
        self.action = action
        self.keys = action.keys
        self.weapon = wielded_in(d, action)
        self.actor = self.weapon.sheet.character
        self.target = target
        self.foe = Sheet(d.state, target)
        self.sorts = sorts(self.weapon, self.keys)
        self.guards = [] if is_feinted(d.fight, action) else guards

    def resolve(self) -> None:
        d, actor, weapon = self.d, self.actor, self.weapon
        self._strike("hit", ["damage", "damage-2"] if "volley" in self.keys else ["damage"])
        if "double" in self.keys and not self.target.down:
            self._strike("hit-2", ["damage-2"])
        mark(d, actor.id, {"feinted": None})
        if "thrown" in self.keys and weapon.item != BARE_HANDS:
            place(d, actor, weapon.item, "thrown")
        elif actions := weapon.reload_actions():
            mark(d, actor.id, {unloaded(weapon.item): actions}, actor.audience)

    def _strike(self, purpose: str, damages: list[str]) -> None:
        d, actor, target = self.d, self.actor, self.target
        hit = d20(d, purpose, actor, hit_terms(self.weapon, self.action), self.action)
        unrolled = [guard for guard in self.guards if guard.throw is None]
        armours = self._armours()
        outcome, stopped_by = self._meet(hit, armours)
        hit.record(against=target)
        for guard in unrolled:
            if guard.throw:
                guard.throw.record(against=actor)
        criticals = self._criticals(hit, armours) if outcome == "hit" else 0
        if criticals or outcome not in ("hit", "missed"):
            remark(d, f"edad.blow.{'critical' if criticals else outcome}", actor, target)
        for damage in damages:
            if outcome == "hit":
                deal(d, self.action, [target], damage=self._damage(damage, criticals=criticals))
            elif stopped_by:
                self._wear(stopped_by, self._damage(damage, parried=outcome == "parried"))
        if kinds := AMMUNITION.get(self.weapon.gear.skill):
            use_up(d, actor, len(damages), kinds)

    def _armours(self) -> list[str]:
        """Outer first. A precise attack slips past the one that guards best."""
        armours = self.foe.ready("armour")[::-1]
        if armours and "light" in self.sorts and self.weapon.allows("precise-attack"):
            armours.remove(max(armours, key=lambda armour: self.foe.gear(armour).guard))
        return armours

    def _meet(self, hit: Throw, armours: list[str]) -> tuple[str, str | None]:
        """What comes of the blow, and the item that takes it."""
        if not hit.check("edad.check.defence", DEFENCE.number(self.d.state)):
            return "missed", None
        for guard in self.guards:
            verb = guard.action.verb
            if (throw := self._guard_throw(guard)) and not hit.oppose(
                throw, f"rule.purpose.{verb}"
            ):
                return "parried" if verb == "parry" else "dodged", guard.action.keys.get("with")
        for armour in armours:
            label = f"edad.item.{self.target.items[armour].kind}"
            if not hit.check(label, self.foe.gear(armour).guard, kind="item", who=self.target):
                return "absorbed", armour
        return "hit", None

    def _guard_throw(self, guard: Guard) -> Throw | None:
        """None when this guard is of no use against the blow."""
        action = guard.action
        if action.verb == "dodge":
            if not can_be_dodged(self.action, self.foe):
                return None
            terms = skill_terms(self.foe, "agility")
        elif (held := wielded_in(self.d, action)).is_ready:
            terms = _weapon_terms(held)
        else:
            return None
        if guard.throw is None:
            guard.throw = d20(
                self.d, action.verb, self.target, terms + stated_bonus(action), action
            )
        return guard.throw

    def _criticals(self, hit: Throw, armours: list[str]) -> int:
        if any(self.foe.keyword(armour, "vital") for armour in armours):
            return 0
        return criticals_of(hit, self.weapon, self.action)

    def _damage(self, purpose: str, *, criticals: int = 0, parried: bool = False) -> int:
        weapon = self.weapon
        throw = damage_throw(self.d, purpose, weapon, self.action, criticals)
        if parried and "weighty" in self.sorts and weapon.allows("sunder"):
            throw.terms += terms_of(("edad.term.sunder", throw.total))
        throw.record(against=self.target)
        return int(throw.total)

    def _wear(self, item: str, amount: int) -> None:
        d, target = self.d, self.target
        was_broken = self.foe.is_broken(item)
        d.emit(ItemDamaged(who=target.id, item=item, amount=amount), target.audience)
        if self.foe.is_broken(item) and not was_broken:
            words = {"item": f"edad.item.{target.items[item].kind}"}
            remark(d, "edad.blow.breaks", target, words=words, audience=target.audience)
