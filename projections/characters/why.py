"""A number on a sheet, term by term, each with the entries that it comes from."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select

from edad.ledger.characters.belonging_events import ItemDamaged
from edad.ledger.characters.events import Bought, SheetGranted
from edad.ledger.core.figures import Fact, Part
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.characters import Character
from edad.ledger.entries.ids import number_of
from edad.ledger.messages import Joined, Message, word
from edad.ledger.providence.events import ProvidenceMoved
from edad.ledger.story.events import OptionSet
from edad.projections.characters.figures import SheetFigure, figures_of, find_figure
from edad.projections.characters.movements import purchase_name
from edad.projections.characters.trail import Change, Trail, trail_of
from edad.projections.narration.narrator import aside
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import movements, reasons
from edad.projections.view import View

# The facts that are sums of movements, and whether each counts for or against.
_BALANCES = {"wounds": -1, "wear": -1, "goods": 1, "providence": 1}
_KARMA = (("karma", ""),)


@dataclass(frozen=True)
class Reason:
    """One term. Each of its `steps` is an entry, and what it did, oldest first."""

    name: object
    amount: Amount
    steps: list[tuple[str, object]]
    by: str | None = None

    @property
    def origin(self) -> Joined:
        told = (Message("sheet.step.at", entry=entry, step=step) for entry, step in self.steps)
        return Joined(told, " · ")

    def to_json(self) -> dict[str, object]:
        entries = list(dict.fromkeys(entry for entry, _ in self.steps))
        return {
            "term": Joined([self.name]),
            "amount": self.amount,
            "entry": entries[-1] if entries else None,
            "entries": entries,
            "by": self.by,
            "text": self.origin,
        }


@dataclass(frozen=True)
class Explanation:
    character: Character
    figure: SheetFigure
    reasons: list[Reason]

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.character.name,
            "field": self.figure.path,
            "value": self.figure.value,
            "terms": [reason.to_json() for reason in self.reasons],
        }


def explain(view: View, character: Character, text: str) -> Explanation:
    figures = list(figures_of(view.state, view.system, character))
    figure = find_figure(figures, character, text)
    kinds = {kind for part in figure.parts if part.facts != _KARMA for kind, _ in part.facts}
    trail = trail_of(view, character, kinds) if kinds else Trail()
    found: list[Reason] = []
    for part in figure.parts:
        found += _karma(view, character) if part.facts == _KARMA else _reasons(view, trail, part)
    return Explanation(character, figure, found)


def _karma(view: View, character: Character) -> Iterator[Reason]:
    """Its movements never stop counting, so there are too many to read each one's entry."""
    own = (movements.c.who == character.id, movements.c.book == "karma", movements.c.amount != 0)
    moved = standing(view, movements, *own)
    places = reasons.c.place.in_(select(movements.c.place).where(*own))
    stated = view.tables.rows(standing(view, reasons, places))
    given = {row.place: row.reason for row in reversed(stated)}
    for row in view.tables.rows(moved):
        told = row.reason or given.get(row.place, "")
        if row.subject:
            told = purchase_name(view.system, row.kind, row.subject)
        yield Reason(Message(f"karma.kind.{row.kind}"), row.amount, [(row.entry, told)])


def _number(value: object) -> int:
    return value if isinstance(value, int) else 0


def _since_absent(changes: list[Change]) -> list[Change]:
    """What came before a full recovery, or before an item was last taken, no longer counts."""
    ends = [index for index, change in enumerate(changes) if change.after is None]
    return changes[ends[-1] + 1 :] if ends else changes


def _reasons(view: View, trail: Trail, part: Part) -> Iterator[Reason]:
    if len(part.facts) == 1 and (fact := part.facts[0])[0] in _BALANCES:
        sign, changes = _BALANCES[fact[0]], trail.changes[fact]
        for change in _since_absent(changes) if sign < 0 else changes:
            yield _movement(view, fact, change, sign)
        return
    steps = [step for fact in part.facts for step in _steps(view, fact, trail.changes[fact])]
    steps.sort(key=lambda step: number_of(step[0]))
    if part.facts and not steps:
        steps.append((trail.created, Message("sheet.step.default")))
    yield Reason(word(part.label), part.amount, steps)


def _movement(view: View, fact: Fact, change: Change, sign: int) -> Reason:
    amount, event = sign * (_number(change.after) - _number(change.before)), change.event
    dealer = change.dealer if sign < 0 else None
    by = view.state.character(dealer).name if dealer else None
    name: object = fact[1]
    told: object = getattr(event, "reason", None) or change.reason
    if isinstance(event, ProvidenceMoved):
        name = Message(f"providence.kind.{event.kind}")
    elif sign < 0:
        kind = "wear" if fact[0] == "wear" else "wound" if amount < 0 else "healing"
        name = Message(f"sheet.term.{kind}")
        dealt = Message("sheet.step.by", name=by) if by else Message("sheet.step.by-gm")
        if fact[0] == "wear" and not isinstance(event, ItemDamaged):
            dealt = Message("sheet.step.earlier")
        told = aside(dealt, told)
    return Reason(name, amount, [(change.entry, told or "")], by)


def _steps(view: View, fact: Fact, changes: list[Change]) -> Iterator[tuple[str, object]]:
    kind, key = fact
    changes = _since_absent(changes)
    if kind == "rule":
        yield from ((change.entry, Message("sheet.step.defined")) for change in changes[-1:])
    elif kind == "item":
        what = view.system.words.name(kind, key)
        for change in changes[:1] + changes[1:][-1:]:
            step = "sheet.step.equipped" if change.before is None else "sheet.step.changed"
            yield change.entry, Message(step, what=what)
    elif kind == "feat":
        for change in changes:
            how = "bought" if isinstance(change.event, Bought) else "granted"
            how = how if _number(change.after) > _number(change.before) else "lost"
            yield change.entry, Message(f"sheet.step.{how}", what=view.system.words.name(kind, key))
    else:
        yield from _settings(view, fact, changes)


def _settings(view: View, fact: Fact, changes: list[Change]) -> Iterator[tuple[str, object]]:
    """The last time that a value was set, and what has been bought or spent since."""
    kind, key = fact
    what = (
        key
        if kind == "option"
        else view.system.words.name("skill" if kind == "rank" else kind, key)
    )
    settings = [n for n, c in enumerate(changes) if isinstance(c.event, SheetGranted | OptionSet)]
    for change in changes[max(settings, default=0) :]:
        if isinstance(event := change.event, Bought):
            step = Message("sheet.step.raised", what=what, amount=event.points)
        elif isinstance(event, SheetGranted | OptionSet):
            step = Message("sheet.step.set", what=what, value=change.after)
        else:
            amount = _number(change.after) - _number(change.before)
            step = Message("sheet.step.moved", what=what, amount=amount)
        yield change.entry, step
