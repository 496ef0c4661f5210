"""One blow: the roll to hit, the one defence that meets it, and the damage."""

from collections.abc import Iterable
from typing import NamedTuple

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.events import Term
from edad.ledger.dice.rolling import Throw, terms_of
from edad.ledger.fights.riders import deal
from edad.ledger.fights.steps import remark
from edad.ledger.systems.percentile import contact, sheet
from edad.ledger.systems.percentile.actions import DEFENCES, MODIFIER


class Blow(NamedTuple):
    """`action` is what it comes from, which for a free attack is the target's run."""

    action: Action
    attacker: Character
    target: Character
    damage: str
    ranged: bool = False
    to_hit: tuple[Term, ...] = ()
    to_damage: tuple[Term, ...] = ()
    # What follows the purposes of its rolls, so that a second blow keeps its own dice.
    suffix: str = ""


class Guards:
    """The round's declared defences, which hold from its first blow to its last."""

    def __init__(self, stack: Iterable[Action]) -> None:
        declared = (action for action in stack if action.verb in DEFENCES)
        self.actions = sorted(declared, key=lambda action: DEFENCES.index(action.verb))
        self._met: dict[str, set[CharacterId]] = {}

    def has_served(self, guard: Action) -> bool:
        return guard.entry in self._met

    def meet(self, blow: Blow) -> Action | None:
        """Uses up the first that can stop a blow: a free parry, a parry, or else a dodge."""
        guard = next((guard for guard in self.actions if self._can_stop(guard, blow)), None)
        if guard:
            self._met.setdefault(guard.entry, set()).add(blow.attacker.id)
        return guard

    def _can_stop(self, guard: Action, blow: Blow) -> bool:
        if guard.actor != blow.target.id or guard.target not in (None, blow.attacker.id):
            return False
        if blow.ranged and (guard.verb == "dodge" or not sheet.number(blow.target, "shield")):
            return False
        if guard.verb == "defend":
            return blow.attacker.id not in self._met.get(guard.entry, ())
        return not self.has_served(guard)


def stated_terms(action: Action) -> list[Term]:
    aim = MODIFIER if "aimed" in action.keys else 0
    bonus = int(action.keys.get("bonus", 0))
    return terms_of(("percentile.term.aim", aim), ("rule.term.bonus", bonus))


def open_guard(d: Decision, attacker: Character, target: Character) -> list[Term]:
    if not d.state.open_fight:
        return []
    theirs, own = d.fight.fighters[target.id], d.fight.fighters[attacker.id]
    exposed = "exposed" in theirs.marks and theirs.side != own.side
    return terms_of(("percentile.term.open-guard", MODIFIER if exposed else 0))


def chance_of(character: Character, stat: str) -> list[Term]:
    return terms_of((f"percentile.stat.{stat}", sheet.number(character, stat)))


def amount_of(throw: Throw, target: Character | None) -> int:
    """Records a roll of damage or healing. An NPC's dice are part of its sheet."""
    if throw.dice:
        of_npc = throw.by is not None and throw.by.audience == GM
        throw.record(against=target, hide=["range"] if of_npc else [])
    return max(0, int(throw.total // 1))


def strike(d: Decision, blow: Blow, guards: Guards) -> None:
    action, attacker, target = blow.action, blow.attacker, blow.target
    if not blow.ranged:
        contact.engage(d, attacker.id, target.id)
    hit = Throw(d, f"hit{blow.suffix}", sheet.D100, attacker, action)
    chance = [*chance_of(attacker, "attack"), *blow.to_hit, *open_guard(d, attacker, target)]
    lands = sheet.is_under(hit, chance)
    hit.record(against=target)
    if not lands:
        return
    if guard := guards.meet(blow):
        stat = "dodge" if guard.verb == "dodge" else "parry"
        defence = Throw(d, stat, sheet.D100, target, guard)
        stopped = sheet.is_under(defence, [*chance_of(target, stat), *stated_terms(guard)])
        defence.record(against=attacker)
        if stopped:
            remark(d, f"percentile.stopped.{stat}", attacker, target)
            return
    damage = Throw(d, f"damage{blow.suffix}", blow.damage, attacker, action, blow.to_damage)
    deal(d, action, [target], damage=amount_of(damage, target))
