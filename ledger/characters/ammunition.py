"""Shots use up ammunition, for those whose sheet has held some among its goods."""

from edad.ledger.characters.belonging_events import AmmunitionUsed
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import exact_word, labelled
from edad.ledger.core.state.characters import Character

KINDS = ("arrows", "bolts", "bullets")


def is_ammunition(thing: str, kinds: tuple[str, ...] = KINDS) -> bool:
    return bool(exact_word(thing, labelled("belongings.ammunition", kinds)))


def _counted(d: Decision, shooter: Character, kinds: tuple[str, ...]) -> str | None:
    fitting = [thing for thing in shooter.goods_names.values() if is_ammunition(thing, kinds)]
    # An entry from a release that counted none must be decided again as it was.
    if not (fitting and d.resolve("shots", lambda: ["counted"] if d.is_new else [])):
        return None
    return next((thing for thing in fitting if thing in shooter.goods), fitting[0])


def check_stock(
    d: Decision, shooter: Character, shots: int = 1, kinds: tuple[str, ...] = KINDS
) -> None:
    if thing := _counted(d, shooter, kinds):
        held = shooter.goods.get(thing, 0)
        key = "belongings.few-shots" if held else "belongings.no-shots"
        d.require(held >= shots, key, name=shooter.name, thing=thing, held=held)


def use_up(d: Decision, shooter: Character, shots: int = 1, kinds: tuple[str, ...] = KINDS) -> None:
    thing = _counted(d, shooter, kinds)
    if thing and (used := min(shots, shooter.goods.get(thing, 0))):
        d.emit(AmmunitionUsed(who=shooter.id, thing=thing, amount=-used), shooter.audience)
