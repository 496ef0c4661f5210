"""A balance as the sum of its movements, each in its session and with what it was for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from edad.ledger.core.state.characters import Character
from edad.projections.characters.movements import Movement, movements_of
from edad.projections.karma.rerolls import Reroll, reroll_results, told_rerolls
from edad.projections.story.chapters import Chapter, chapter_at, chapters
from edad.projections.tables.schema import links
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


@dataclass(frozen=True)
class Statement:
    character: Character
    # Each with the balance that it led to, which for providence is that of its cult.
    movements: list[tuple[Movement, int]]

    @property
    def total(self) -> int:
        return sum(movement.amount for movement, _ in self.movements)


def in_context(
    movements: Iterable[Movement], sessions: list[Chapter], rerolls: Iterable[Reroll] = ()
) -> list[Movement]:
    bought = {reroll.entry: reroll.summary for reroll in rerolls}

    def placed(movement: Movement) -> Movement:
        if session := not movement.backdated and chapter_at(sessions, movement.start):
            movement = movement._replace(session=session.number, played=session.date)
        if movement.kind.endswith("reroll"):
            movement = movement._replace(rerolled=bought.get(movement.entry))
        return movement

    return list(map(placed, movements))


def statement(view: View, character: Character, book: Literal["karma", "providence"]) -> Statement:
    paid = select(table.c.place).where(table.c.who == character.id, table.c.book == book)
    results = reroll_results(view, 0, view.position, links.c.entry.in_(paid))
    rerolls = told_rerolls(view, view.state, results)
    moved = movements_of(view, character, book)
    balances: Counter[str | None] = Counter()
    found = []
    for movement in in_context(moved, chapters(view, "session"), rerolls):
        cult = movement.subject if book == "providence" else None
        balances[cult] += movement.amount
        found.append((movement, balances[cult]))
    return Statement(character, found)
