"""What can be done now. Each candidate goes through the checks of a real declaration."""

from collections.abc import Iterator

from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Dice
from edad.ledger.core.fight_rules import Choice, Intent
from edad.ledger.core.model import Command
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.steps import opponents
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.actions import check
from edad.ledger.systems.edad.attacks import FEATS
from edad.ledger.systems.edad.readying import to_reload, within_reach
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import SIMPLE, may_still_react, price, reactivity

Candidate = tuple[str, dict[str, str]]
_AIMED = ("attack", "feint", "cast")
_KEY_FEATS = {"double": "cleave"} | {key: feat for key, (feat, _) in FEATS.items()}


def choices(state: State, fight: Fight) -> list[Choice]:
    trial = Decision(state, Command.model_construct(), Dice(), entry="", request="")
    declaring = set(fight.may_act)
    if fight.stack:
        able = may_still_react(fight)
        declaring = {who for who in able if price(fight, who, SIMPLE) <= reactivity(fight, who)}
    found: list[Choice] = []
    for character in map(state.character, fight.order):
        if character.known:
            found += _accepted(trial, Sheet(state, character), declares=character.id in declaring)
    closing = [Choice("next")] if fight.stack else [Choice("pass", who) for who in fight.may_act]
    return [*found, *closing]


def _accepted(d: Decision, sheet: Sheet, *, declares: bool) -> Iterator[Choice]:
    fight, actor = d.fight, sheet.character
    if not (candidates := list(_candidates(fight, sheet, declares=declares))):
        return
    foes, reaction = tuple(opponents(d.state, actor.id)), actor.id not in fight.may_act
    for verb, keys in candidates:
        targets = foes if verb in _AIMED else ()
        target = d.state.character(targets[0]) if targets else None
        try:
            check(d, Intent(actor, verb, target, keys, reaction))
        except Refusal:
            continue
        yield Choice("react" if reaction else "act", actor.id, verb, targets, keys)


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
        yield from (("reload", {"with": item}) for item in to_reload(fight, sheet))
        yield from (("don", {"with": item}) for item in within_reach(sheet, "don"))
        if "winded" in fight.fighters[who].marks:
            yield "recover", {}
    if declares or sheet.has("feint"):
        yield "feint", {}
    yield from (("draw", {"with": item}) for item in within_reach(sheet, "draw"))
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
        yield "attack", {"with": "bare-hands"}
