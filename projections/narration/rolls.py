"""The arithmetic of a roll, in words."""

import re
from collections.abc import Callable, Iterable

from edad.ledger.core.system import System
from edad.ledger.dice.events import Check, Die, Roll, Sum, Term
from edad.ledger.dice.rolling import die_name
from edad.ledger.messages import Joined, Message, has, word
from edad.projections.narration.gm_part import GmPart, has_hidden_terms

Namer = Callable[[str], str]
_ONE_DIE = re.compile(r"1?[dD][0-9]+")
_RULES = {">": "beat", ">=": "reach", "<=": "under"}


def term_name(term: Term) -> Message | str:
    is_penalty = term.label == "rule.term.bonus" and term.amount < 0
    return word("rule.term.penalty" if is_penalty else term.label)


def _terms(terms: Iterable[Term]) -> list[object]:
    return [
        Joined(["−" if term.amount < 0 else "+", abs(term.amount), term_name(term)])
        for term in terms
    ]


def _faces(dice: Iterable[Die]) -> list[object]:
    return [die.face if die.kept else Message("told.roll.dropped", face=die.face) for die in dice]


def _without_sum(roll: Roll, part: GmPart | None) -> object:
    """As in "8 on the d10 + 15 (the GM's part) = 23". It reads alike when the part is nothing."""
    faces: object = Joined(_faces(roll.dice), " + " if part or has_hidden_terms(roll) else ", ")
    if not roll.dice:
        faces = Message("told.roll.no-die")
    elif not any(die.veiled for die in roll.dice):
        kinds = dict.fromkeys(die_name(die.low, die.high) for die in roll.dice)
        faces = Message("told.roll.faces", faces=faces, dice=list(kinds))
    if part:
        sign, amount = "−" if part.amount < 0 else "+", abs(part.amount)
        return Message("told.roll.closed", faces=faces, sign=sign, amount=amount, total=part.total)
    return Message("told.roll.open", faces=faces) if has_hidden_terms(roll) else faces


def _hidden_mark(roll: Roll) -> list[Message]:
    """Says what decided a roll, when the checks that the viewer sees do not."""
    if roll.success is None:
        return []
    if not roll.checks or (roll.success and not any(check.passed for check in roll.checks)):
        return [Message("told.check.by-gm")]
    unexplained = not roll.success and all(check.passed for check in roll.checks)
    return [Message("told.check.not-gm")] if unexplained else []


def arithmetic(roll: Roll, part: GmPart | None) -> object:
    """As in "14 + 7 sword + 2 handling = 23"."""
    sum: Sum | None = roll.sum
    if sum is None:
        return _without_sum(roll, part)
    plain = not roll.dice or (_ONE_DIE.fullmatch(sum.expression) and roll.purpose != "roll")
    parts: list[object] = [sum.value]
    if not plain:
        parts = [Message("told.roll.dice", expression=sum.expression, faces=_faces(roll.dice))]
    parts += [*(["×", sum.times] if sum.times != 1 else []), *_terms(sum.terms)]
    return Joined([*parts, "=", sum.total] if len(parts) > 1 or not plain else parts)


def _check(check: Check, name: Namer, *, veiled: bool) -> Message:
    """A system words, as `veiled`, each mark that an NPC's sheet may raise."""
    who = name(check.who) if check.who else ""
    least = check.label.replace(".check.", ".veiled.")
    key = least if veiled and least != check.label and has(least) else f"told.mark.{check.kind}"
    mark: object = Message(key, what=word(check.label), value=check.value, who=who)
    if len(check.terms) > 1:
        first, *rest = check.terms
        detail = Joined([first.amount, word(first.label), *_terms(rest)])
        mark = Message("told.aside", text=mark, aside=detail)
    return Message(f"told.check.{_RULES[check.rule]}-{'yes' if check.passed else 'no'}", mark=mark)


def _telling_checks(checks: tuple[Check, ...]) -> list[Check]:
    """Of those passed, the hardest says it all."""
    passed = [check for check in checks if check.passed]
    hardest = [max(reversed(passed), key=lambda check: check.value)] if passed else []
    return [*hardest, *(check for check in checks if not check.passed)]


def _lead(roll: Roll, system: System, name: Namer) -> Message:
    """Who rolls, for what and against whom. A system may word its own purposes."""
    purpose = re.sub(r"-[0-9]+$", "", roll.purpose)
    values = {
        "who": name(roll.by) if roll.by else Message("told.lead.gm"),
        "whom": name(roll.against) if roll.against else "",
        "what": what_for(roll, system),
    }
    form = purpose + ("-against" if roll.against else "-for" if roll.text else "")
    if form == "test-against" and not roll.subject:
        form = "test-unnamed"
    general = "told.lead.any-against" if roll.against else "told.lead.any"
    keys = (f"{system.id}.lead.{form}", f"told.lead.{form}", general)
    return Message(next(key for key in keys if has(key)), **values)


def what_for(roll: Roll, system: System) -> object:
    return roll.text or (
        word(roll.subject) if roll.subject else system.words.purpose_name(roll.purpose)
    )


def what_was_rerolled(roll: Roll | None, purpose: str, system: System) -> object:
    """The new outcome may no longer hold the roll."""
    return what_for(roll, system) if roll else system.words.purpose_name(purpose)


def tell_roll(
    roll: Roll, system: System, name: Namer, part: GmPart | None, *, veiled: bool
) -> Message:
    """It is `veiled` when made against someone whose sheet the reader may not see."""
    working, hidden = arithmetic(roll, part), _hidden_mark(roll)
    shown = (_check(c, name, veiled=veiled and not hidden) for c in _telling_checks(roll.checks))
    if checks := [*shown, *hidden]:
        listed = Joined(checks, Message("told.check.then"))
        if checks[1:] and any(check.passed for check in roll.checks):
            missed = Joined(checks[1:], Message("told.check.nor"))
            listed = Joined([checks[0], missed], Message("told.check.but"))
        working = Message("told.check.made", sum=working, checks=listed)
    outcome = {None: "plain", True: "success", False: "failure"}[roll.success]
    # A replay's page draws the dice itself, and takes the checks alone.
    lead = _lead(roll, system, name)
    return Message(f"told.roll.{outcome}", lead=lead, working=working, checks=checks)


def roll_json(roll: Roll, name: Namer) -> dict[str, object]:
    data: dict[str, object] = {
        "by": name(roll.by) if roll.by else None,
        "purpose": roll.purpose,
        "faces": [die.face for die in roll.dice],
        "total": roll.sum.total if roll.sum else None,
    }
    if roll.against:
        data["against"] = name(roll.against)
    if len(roll.dice) == 1 and not roll.dice[0].veiled:
        data |= {"min": roll.dice[0].low, "max": roll.dice[0].high}
    if roll.success is not None:
        data["success"] = roll.success
    if roll.sum and roll.checks:
        data["margin"] = roll.sum.total - roll.checks[-1].value
    return data
