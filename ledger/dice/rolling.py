"""Makes a roll within a decision, and records it for the right eyes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import RollKey, Wanted
from edad.ledger.core.figures import Part, sum_of
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.events import (
    Check,
    Die,
    FacesTyped,
    RollDetailed,
    Rolled,
    Slot,
    SubjectWithheld,
    Sum,
    Term,
    slot_name,
)
from edad.ledger.dice.expression import MOST_DICE, evaluate, fixed_dice
from edad.ledger.dice.notation import parse
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

Hidden = Literal["range", "sum", "checks", "outcome"]
# The term that a what-if adds. It is never stored.
SUPPOSED = "whatif.term"
# They are frozen and recur, and pydantic is slow to make one.
_term, _die = lru_cache(maxsize=1024)(Term), lru_cache(maxsize=1024)(Die)


def terms_of(*pairs: tuple[str, Amount]) -> list[Term]:
    """Named terms, less those that are zero."""
    return [_term(label=label, amount=exact(amount)) for label, amount in pairs if amount]


def as_terms(parts: Iterable[Part]) -> list[Term]:
    return terms_of(*((part.label, part.amount) for part in parts))


def passes(total: Amount, rule: str, value: Amount) -> bool:
    return total > value if rule == ">" else total >= value if rule == ">=" else total <= value


def die_name(low: int, high: int) -> str:
    return f"d{high}" if low == 1 else "dF" if low == -1 else f"1R{low}-{high}"


def _wanted(d: Decision, key: RollKey, low: int, high: int) -> Wanted:
    def describe() -> Message:
        return Message(
            "dice.die-of" if key.by else "dice.die",
            name=d.state.character(key.by).name if key.by else "",
            die=die_name(low, high),
            purpose=d.system.words.purpose_name(key.purpose),
        )

    return Wanted(low, high, describe)


class Throw:
    """Dice that have been thrown. Add the terms, hold it against something, then `record` it."""

    def __init__(
        self,
        d: Decision,
        purpose: str,
        expression: str,
        by: Character | None,
        action: Action | None = None,
        terms: Iterable[Term] = (),
    ) -> None:
        self._d = d
        self.by = by
        self.key = _unused_key(d, action.entry if action else "", by, purpose)
        typed = d.state.fight.typed.get(action.entry, {}) if action and d.state.fight else {}
        self._ahead = typed.get(slot_name(self.key), ())
        self.expression = expression
        self.dice: list[Die] = []
        self._supposed = terms_of((SUPPOSED, d.dice.bonus(self.key)))
        self.terms = [*terms, *self._supposed]
        self.times = 1
        self.checks: list[Check] = []
        self.value = evaluate(parse(expression), self)

    def draw(self, low: int, high: int) -> tuple[int, int]:
        if (ordinal := len(self.dice)) == MOST_DICE:
            raise Refusal("dice.too-many", most=MOST_DICE)
        die = _wanted(self._d, self.key, low, high)
        face, source = self._d.dice.face(self.key, ordinal, die, self._ahead)
        self.dice.append(_die(face=face, low=low, high=high, source=source))
        return ordinal, face

    def drop(self, ordinal: int) -> None:
        self.dice[ordinal] = self.dice[ordinal].model_copy(update={"kept": False})

    @property
    def total(self) -> Amount:
        return exact(self.value * self.times + sum_of(self.terms))

    def check(
        self,
        label: str,
        value: Amount,
        *,
        rule: Literal[">", ">=", "<="] = ">",
        kind: Literal["number", "item", "roll"] = "number",
        who: Character | None = None,
        terms: Iterable[Term] = (),
    ) -> bool:
        """Holds the total against a value. One that belongs to an NPC is for the GM alone."""
        if rule == "<=" and self._supposed:
            # Where a low roll wins, a bonus raises the mark and leaves the roll alone.
            self.terms = [term for term in self.terms if term.label != SUPPOSED]
            terms = [*(list(terms) or [Term(label=label, amount=value)]), *self._supposed]
            value += sum_of(self._supposed)
        passed = passes(self.total, rule, value)
        self.checks.append(
            Check(
                label=label,
                value=value,
                passed=passed,
                rule=rule,
                kind=kind,
                who=who.id if who else None,
                terms=tuple(terms),
            )
        )
        return passed

    def oppose(self, other: Throw, label: str) -> bool:
        """This roll acts, so it wins only when strictly higher. Both are checked."""
        other.check(label, self.total, rule=">=", kind="roll", who=self.by)
        return self.check(label, other.total, kind="roll", who=other.by)

    def record(
        self,
        *,
        against: Character | None = None,
        subject: str | None = None,
        text: str | None = None,
        for_success: bool | None = None,
        success: bool | None = None,
        hide: Sequence[Hidden] = (),
        audience: Audience = TABLE,
    ) -> None:
        """A roll with checks is one for success, and unless told succeeds by passing them all.

        An NPC's face and outcome are public. Its terms, its total, its thresholds and the skill
        with which it opposes someone are not.
        """
        state = self._d.state
        if success is None and self.checks:
            success = all(check.passed for check in self.checks)
        self._d.dice.settled(self.key, success)
        if not self._d.is_told:
            return
        sum = Sum(
            expression=self.expression,
            value=self.value,
            times=self.times,
            terms=tuple(self.terms),
            total=self.total,
        )
        shared = audience != GM and self._d.secrecy != GM
        of_npc = self.by is not None and self.by.audience == GM
        hide_range = shared and "range" in hide
        hide_sum = shared and (of_npc or hide_range or "sum" in hide)
        hide_outcome = shared and "outcome" in hide
        # The other checks stay public: hiding them too would tell which NPC wears armour.
        public = [c for c in self.checks if not c.who or state.character(c.who).audience != GM]
        shown = self.checks if not shared else [] if hide_outcome or "checks" in hide else public
        hide_checks = shared and (hide_outcome or "checks" in hide or shown != self.checks)
        opposed = of_npc and any(check.who not in (None, self.key.by) for check in self.checks)
        withheld = subject if shared and opposed else None
        declared, by, purpose = self.key
        self._d.emit(
            Rolled(
                declared=declared,
                by=by,
                purpose=purpose,
                against=against.id if against else None,
                subject=None if withheld else subject,
                text=text,
                for_success=bool(self.checks) if for_success is None else for_success,
                dice=tuple(map(Die.veil, self.dice) if hide_range else self.dice),
                sum=None if hide_sum else sum,
                checks=tuple(shown),
                success=None if hide_outcome else success,
            ),
            audience,
        )
        if hide_sum or hide_checks:
            detail = RollDetailed(
                **self.key._asdict(),
                dice=tuple(self.dice) if hide_range else (),
                sum=sum if hide_sum else None,
                checks=tuple(self.checks) if hide_checks else (),
                success=success if hide_outcome else None,
            )
            self._d.emit(detail)
        if withheld:
            self._d.emit(SubjectWithheld(**self.key._asdict(), subject=withheld))


def _unused_key(d: Decision, declared: str, by: Character | None, purpose: str) -> RollKey:
    """A second roll of one kind in an entry is `hit-2`, and so on."""
    key, nth = RollKey(declared, by.id if by else None, purpose), 1
    while key in d.dice.used:
        nth += 1
        key = key._replace(purpose=f"{purpose}-{nth}")
    d.dice.used.add(key)
    return key


def rolled_amount(
    d: Decision,
    purpose: str,
    expression: str,
    by: Character | None,
    *,
    action: Action | None = None,
    against: Character | None = None,
    audience: Audience = TABLE,
) -> int:
    """A whole amount from 0 up. The roll is recorded unless the expression has no dice."""
    throw = Throw(d, purpose, expression, by, action)
    if throw.dice:
        throw.record(against=against, audience=audience)
    return max(0, int(throw.total // 1))


def type_ahead(d: Decision, by: Character, slots: Iterable[tuple[str, str]]) -> None:
    """Fills an action's fixed slots, each a purpose and an expression, with the typed faces."""
    filled = []
    for purpose, expression in slots:
        key = RollKey(d.entry, by.id, purpose)
        dice = [_wanted(d, key, low, high) for low, high in fixed_dice(parse(expression))]
        if faces := d.dice.fill_slot(key, dice):
            filled.append(Slot(**key._asdict(), faces=faces))
    if filled:
        d.emit(FacesTyped(slots=tuple(filled)))
