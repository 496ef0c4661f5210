"""Rolls as they are stored. What players may not know of one goes in a second event."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from edad.ledger.core.audience import Audience
from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.faces import RollKey, Source
from edad.ledger.core.frozen import Frozen
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import CalledTest

# The purpose of a roll that draws a card. It counts in no statistics of dice.
CARD_DRAW = "draw"


def is_card(purpose: str) -> bool:
    return purpose.startswith(CARD_DRAW)


class Die(Frozen):
    """A `veiled` die would give a sheet away by its range, which is in the roll's detail."""

    face: int
    high: int
    low: int = 1
    source: Source = "rolled"
    kept: bool = True
    veiled: bool = False

    def veil(self) -> "Die":
        return self.model_copy(update={"low": self.face, "high": self.face, "veiled": True})


class Term(Frozen):
    """`label` is the catalogue key of a rule word."""

    label: str
    amount: Amount


class Sum(Frozen):
    """total = value × times + terms, where `value` is what the expression gave."""

    expression: str
    value: Amount
    times: int = 1
    terms: tuple[Term, ...] = ()
    total: Amount


class Check(Frozen):
    """Something that the total was held against: `who`'s roll, `who`'s item, or a number."""

    label: str
    value: Amount
    passed: bool
    rule: Literal[">", ">=", "<="] = ">"
    kind: Literal["number", "item", "roll"] = "number"
    who: CharacterId | None = None
    terms: tuple[Term, ...] = ()


class _OfRoll(Event):
    declared: str = ""
    by: CharacterId | None = None
    purpose: str

    @property
    def key(self) -> RollKey:
        return RollKey(self.declared, self.by, self.purpose)


class Rolled(_OfRoll, TableEvent):
    """`subject` is the rule word rolled for, and `text` the same in the user's own words."""

    stored_as = "dice.rolled.v1"
    against: CharacterId | None = None
    subject: str | None = None
    text: str | None = None
    for_success: bool = False
    dice: tuple[Die, ...] = ()
    sum: Sum | None = None
    checks: tuple[Check, ...] = ()
    success: bool | None = None


class RollDetailed(_OfRoll):
    """The parts of a roll that were left out for the table."""

    stored_as = "dice.detailed.v1"
    dice: tuple[Die, ...] = ()
    sum: Sum | None = None
    checks: tuple[Check, ...] = ()
    success: bool | None = None


class SubjectWithheld(_OfRoll):
    """What an NPC rolled for in an opposed test: "bluff" would settle the question."""

    stored_as = "dice.subject-withheld.v1"
    subject: str


class TestAsked(TableEvent):
    """A `secret` difficulty comes in a second one, for the GM."""

    stored_as = "dice.asked.v1"
    testers: tuple[CharacterId, ...]
    skill: str
    dc: int | None = None
    secret: bool = False

    def apply(self, state: State) -> None:
        for who in self.testers:
            state.character(who).asked[self.skill] = CalledTest(self.dc, self.secret)


class TestAnswered(TableEvent):
    stored_as = "dice.answered.v1"
    who: CharacterId
    skill: str

    def apply(self, state: State) -> None:
        state.character(self.who).asked.pop(self.skill, None)


class Slot(Frozen):
    declared: str
    by: CharacterId | None = None
    purpose: str
    faces: tuple[int, ...]

    @property
    def key(self) -> RollKey:
        return RollKey(self.declared, self.by, self.purpose)


class FacesTyped(Event):
    """Faces typed with an action, for when it resolves."""

    stored_as = "dice.typed.v1"
    slots: tuple[Slot, ...]

    def apply(self, state: State) -> None:
        if state.fight:
            for slot in self.slots:
                ahead = state.fight.typed.setdefault(slot.declared, {})
                ahead[slot_name(slot.key)] = slot.faces


def slot_name(key: RollKey) -> str:
    return f"{key.by or ''} {key.purpose}"


class Roll(NamedTuple):
    """A roll with as much of its detail as one viewer may see."""

    declared: str
    by: CharacterId | None
    purpose: str
    against: CharacterId | None
    subject: str | None
    text: str | None
    for_success: bool
    dice: tuple[Die, ...]
    sum: Sum | None
    checks: tuple[Check, ...]
    success: bool | None
    audience: Audience
    outcome_is_public: bool = True

    @property
    def key(self) -> RollKey:
        return RollKey(self.declared, self.by, self.purpose)


def rolls_in(events: Iterable[tuple[Audience, Event]]) -> list[Roll]:
    """Joins each roll to its detail, from events and their audiences."""
    rolls: list[Roll] = []
    for audience, event in events:
        if isinstance(event, Rolled):
            rolls.append(Roll(**vars(event), audience=audience))
        elif isinstance(event, RollDetailed) and rolls and rolls[-1].key == event.key:
            roll = rolls[-1]
            rolls[-1] = roll._replace(
                dice=event.dice or roll.dice,
                sum=event.sum or roll.sum,
                checks=event.checks or roll.checks,
                success=roll.success if event.success is None else event.success,
                outcome_is_public=event.success is None,
            )
        elif isinstance(event, SubjectWithheld) and rolls and rolls[-1].key == event.key:
            rolls[-1] = rolls[-1]._replace(subject=event.subject)
    return rolls


def with_whole_rolls(events: list[tuple[Audience, Event]]) -> list[object]:
    """For comparing outcomes: an older release may have shown the table other parts of a roll."""
    others = [pair for pair in events if not isinstance(pair[1], _OfRoll)]
    return [*rolls_in(events), *others]
