"""The movements of karma, providence and affinity."""

import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, func

from edad.ledger.core.names import EntryId
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import System
from edad.ledger.messages import Message
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


def purchase_name(system: System, kind: str, what: str) -> object:
    return system.words.name("stat" if kind == "attribute" else kind, what)


class Movement(NamedTuple):
    """`subject` is what was bought with karma, the cult, or the one whom an affinity is for."""

    entry: EntryId
    date: datetime.date
    position: int
    # Where its entry begins, which a correction does not move.
    start: int
    book: str
    who: str | None
    subject: str | None
    kind: str
    amount: int
    hidden: bool
    reason: str | None
    backdated: bool
    # Filled by a statement or a review.
    session: int | None = None
    played: datetime.date | None = None
    rerolled: Message | None = None

    @property
    def day(self) -> datetime.date:
        """A session may be typed up days after it was played."""
        return self.played or self.date

    @property
    def kind_name(self) -> Message:
        return Message(f"{self.book}.kind.{self.kind}")

    def explanation(self, system: System) -> object:
        """Every movement has a reason: as it was given, or else what was bought, or its kind."""
        if self.book == "karma" and self.subject:
            return purchase_name(system, self.kind, self.subject)
        return self.rerolled or self.reason or self.kind_name

    def to_json(self, system: System) -> dict[str, object]:
        return {
            "entry": self.entry,
            "date": self.date.isoformat(),
            "played": self.played and self.played.isoformat(),
            "session": self.session,
            "kind": self.kind,
            "amount": self.amount,
            "reason": Message("told.text", text=self.explanation(system)),
            "hidden": self.hidden,
            **({"cult": self.subject} if self.book == "providence" else {}),
        }


def movements(view: View, *conditions: ColumnElement[bool]) -> list[Movement]:
    fields = ("position", "start", "book", "who", "subject", "kind", "amount", "hidden", "reason")
    columns = table.c["place", "date", *fields, "backdated"]
    rows = view.tables.rows(standing(view, table, *conditions).with_only_columns(*columns))
    return [Movement(entry, datetime.date.fromisoformat(day), *rest) for entry, day, *rest in rows]


def movements_of(view: View, character: Character, book: str) -> list[Movement]:
    return movements(view, table.c.who == character.id, table.c.book == book)


class Total(NamedTuple):
    """The sum of the movements that have these in common, and the same sign."""

    book: str
    who: str | None
    subject: str | None
    kind: str
    amount: int


def totals(view: View, *conditions: ColumnElement[bool]) -> list[Total]:
    """In the order of their first movements."""
    sign = (table.c.amount > 0, table.c.amount < 0)
    rank = table.c.start * view.position + table.c.position
    alike = table.c["book", "who", "subject", "kind"]
    query = standing(view, table, *conditions).with_only_columns(*alike, func.sum(table.c.amount))
    query = query.group_by(*alike, *sign).order_by(None).order_by(func.min(rank))
    return [Total(*row) for row in view.tables.rows(query)]
