"""The arithmetic of a roll, in words."""

import re
from collections.abc import Callable, Iterable

from edad.ledger.core.system import System
from edad.ledger.dice.events import Check, Die, Roll, Sum, Term
from edad.ledger.dice.rolling import die_name
from edad.ledger.messages import Joined, Message, has, word

Namer = Callable[[str], str]
_ONE_DIE = re.compile(r"1?[dD][0-9]+")
_RULES = {">": "beat", ">=": "reach", "<=": "under"}


def _terms(terms: Iterable[Term]) -> list[object]:
    return [
        Joined(["−" if term.amount < 0 else "+", abs(term.amount), word(term.label)])
        for term in terms
    ]


def _faces(dice: Iterable[Die]) -> list[object]:
    return [die.face if die.kept else Message("told.roll.dropped", face=die.face) for die in dice]


def arithmetic(roll: Roll) -> object:
    """As in "14 + 7 sword + 2 handling = 23". Without the sum, the faces alone."""
    sum: Sum | None = roll.sum
    if any(die.veiled for die in roll.dice):
        return _faces(roll.dice)
    if sum is None:
        kinds = dict.fromkeys(die_name(die.low, die.high) for die in roll.dice)
        faces = Message("told.roll.faces", faces=_faces(roll.dice), dice=list(kinds))
        return faces if roll.dice else Message("told.roll.no-die")
    plain = not roll.dice or (_ONE_DIE.fullmatch(sum.expression) and roll.purpose != "roll")
    parts: list[object] = [sum.value]
    if not plain:
        parts = [Message("told.roll.dice", expression=sum.expression, faces=_faces(roll.dice))]
    parts += [*(["×", sum.times] if sum.times != 1 else []), *_terms(sum.terms)]
    return Joined([*parts, "=", sum.total] if len(parts) > 1 or not plain else parts)


def _check(check: Check, name: Namer) -> Message:
    who = name(check.who) if check.who else ""
    mark: object = Message(
        f"told.mark.{check.kind}", what=word(check.label), value=check.value, who=who
    )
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
        "who": name(roll.by) if roll.by else Message("word.gm"),
        "whom": name(roll.against) if roll.against else "",
        "what": what_for(roll, system),
    }
    form = purpose + ("-against" if roll.against else "-for" if roll.text else "")
    general = "told.lead.any-against" if roll.against else "told.lead.any"
    keys = (f"{system.id}.lead.{form}", f"told.lead.{form}", general)
    return Message(next(key for key in keys if has(key)), **values)


def what_for(roll: Roll, system: System) -> object:
    return roll.text or (
        word(roll.subject) if roll.subject else system.words.purpose_name(roll.purpose)
    )


def tell_roll(roll: Roll, system: System, name: Namer) -> Message:
    working = arithmetic(roll)
    if checks := [_check(check, name) for check in _telling_checks(roll.checks)]:
        listed = Joined(checks, Message("told.check.then"))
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
