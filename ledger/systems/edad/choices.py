"""The usual moves, and the items that each action can be done with."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Offer
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights import offers
from edad.ledger.fights.steps import opponents
from edad.ledger.systems.edad.attacks import FEATS
from edad.ledger.systems.edad.catalogue import BARE_HANDS
from edad.ledger.systems.edad.readying import put_away, to_reload
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import SIMPLE, can_pay_to_react, may_still_react

Candidate = tuple[str, dict[str, str]]
_AIMED = ("attack", "feint", "cast")
_KEY_FEATS = {"double": "cleave"} | {key: feat for key, (feat, _) in FEATS.items()}


def suggestions(d: Decision) -> Iterator[Offer]:
    state, fight = d.state, d.fight
    declaring = set(fight.may_act)
    if fight.stack:
        able = may_still_react(fight)
        declaring = {who for who in able if can_pay_to_react(fight, who)}
    for character in map(state.character, fight.order):
        if not character.known:
            continue
        who, sheet = character.id, Sheet(state, character)
        candidates = list(_candidates(fight, sheet, declares=who in declaring))
        foes = opponents(state, who) if candidates else []
        for verb, keys in candidates:
            aimed = foes if verb in _AIMED else ()
            yield offers.action(d, who, verb, aimed, keys, reaction=who not in fight.may_act)
    yield from [offers.NEXT] if fight.stack else (offers.passing(d, who) for who in fight.may_act)


def items_for(fight: Fight | None, sheet: Sheet, verb: str) -> list[str]:
    """What `with=` may name."""
    if verb in ("draw", "don"):
        return put_away(sheet, verb)
    if verb == "reload":
        return to_reload(fight, sheet) if fight else sheet.ready("weapon")
    if verb == "parry":
        return sheet.ready("weapon", "shield")
    if verb == "attack":
        return [*sheet.ready("weapon"), BARE_HANDS]
    return sheet.ready("weapon") if verb == "feint" else []


def _candidates(fight: Fight, sheet: Sheet, *, declares: bool) -> Iterator[Candidate]:
    """One who cannot declare may still have a free action."""
    who = sheet.character.id
    if any(action.verb == "attack" and action.target == who for action in fight.stack):
        held = sheet.ready("weapon", "shield")
        yield from (("parry", {"with": item} if held[1:] else {}) for item in held)
        yield "dodge", {}
    if declares:
        yield from _attacks(sheet)
        yield "cast", {}
        yield "cast", {"cost": SIMPLE}
        yield "move", {}
        yield "test", {"skill": "perception"}
        yield from (("reload", {"with": item}) for item in to_reload(fight, sheet))
        yield from (("don", {"with": item}) for item in put_away(sheet, "don"))
        if "winded" in fight.fighters[who].marks:
            yield "recover", {}
    if declares or sheet.has("feint"):
        yield "feint", {}
    yield from (("draw", {"with": item}) for item in put_away(sheet, "draw"))
    if sheet.has("berserk"):
        yield "rage", {}


def _attacks(sheet: Sheet) -> Iterator[Candidate]:
    weapons = sheet.ready("weapon")
    yield "attack", {}
    for index, item in enumerate(weapons):
        named = {"with": item} if index else {}
        if named:
            yield "attack", named
        if sheet.gear(item).thrown:
            yield "attack", named | {"thrown": "yes"}
        for key, feat in _KEY_FEATS.items():
            if sheet.has(feat):
                most = str(max(1, sheet.bonus("str")))
                yield "attack", named | {key: most if key == "power" else "yes"}
    if weapons and all(sheet.gear(item).ranged for item in weapons):
        yield "attack", {"with": BARE_HANDS}
