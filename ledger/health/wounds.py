"""Wounds, healing, and who is down."""

from edad.ledger.core.audience import TABLE
from edad.ledger.core.decision import Decision
from edad.ledger.core.state.characters import Character
from edad.ledger.health.events import (
    CharacterFell,
    CharacterRose,
    HitPointsChanged,
    TempHitPointsChanged,
)


def wound(d: Decision, character: Character, amount: int) -> None:
    if absorbed := min(amount, character.temp_hp):
        d.emit(TempHitPointsChanged(who=character.id, amount=-absorbed), character.audience)
    if amount > absorbed or not absorbed:
        d.emit(HitPointsChanged(who=character.id, amount=absorbed - amount), character.audience)
    if amount:
        d.system.sheets.wounded(d, character)
    _fall_or_rise(d, character)


def heal(d: Decision, character: Character, amount: int) -> None:
    healed = min(amount, character.wounds)
    d.emit(HitPointsChanged(who=character.id, amount=healed), character.audience)
    _fall_or_rise(d, character)


def give_temp_hp(d: Decision, character: Character, amount: int) -> None:
    """Temporary hit points do not add up: the larger amount stands. 0 removes them."""
    change = max(0, amount - character.temp_hp) if amount else -character.temp_hp
    d.emit(TempHitPointsChanged(who=character.id, amount=change), character.audience)


def _fall_or_rise(d: Decision, character: Character) -> None:
    """Records a fall or a rise as an event, because players do not see an NPC's hit points."""
    down = character.role != "model" and d.system.sheets.is_down(d.state, character)
    if down != character.down:
        fight = d.state.open_fight
        audience = TABLE if fight and character.id in fight.fighters else character.audience
        d.emit((CharacterFell if down else CharacterRose)(who=character.id), audience)


def settle(d: Decision) -> None:
    """Runs after every decision, because any change to a sheet may fell or raise someone."""
    touched = dict.fromkeys(getattr(event, "who", "") for _, event in d.events if event.bodily)
    for who in touched:
        if character := d.state.find(who):
            _fall_or_rise(d, character)
    if (fight := d.state.open_fight) and any(who in fight.fighters for who in touched):
        d.system.fights.settle(d)


def settle_fight(d: Decision) -> None:
    """As `settle`, for every fighter, after a change that this decision did not emit."""
    if fight := d.state.open_fight:
        for who in fight.fighters:
            _fall_or_rise(d, d.state.character(who))
        d.system.fights.settle(d)


def settle_stage(d: Decision) -> None:
    """A change of rule may fell or raise anyone in play, with no change to their sheet."""
    for character in list(d.state.on_stage()):
        _fall_or_rise(d, character)
