"""Who is ahead in karma over the whole campaign, by character and by player."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from sqlalchemy import func, select

from edad.ledger.core.figures import Purchase
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.projections.characters.movements import Movement, movements
from edad.projections.characters.wording import standing_of
from edad.projections.story.attendance import attendance
from edad.projections.story.chapters import Chapter
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import movements as table
from edad.projections.view import View

FIGURES = ("earned", "sessions", "per_session", "invested", "spent", "balance", "since_bonus")


@dataclass(frozen=True)
class Standing:
    """That of one character, or of all of a player's. Purchases are `invested`, not `spent`."""

    name: str
    # A character's player, or a player's characters.
    details: list[object]
    characters: list[Character]
    start: int
    earned: int
    invested: int
    spent: int
    sessions: int
    since_bonus: int

    @property
    def balance(self) -> int:
        return self.start + self.earned - self.invested - self.spent

    @property
    def per_session(self) -> Decimal | None:
        return per_session(self.earned, self.sessions) if self.sessions else None

    def figures(self) -> dict[str, object]:
        return {figure: getattr(self, figure) for figure in FIGURES}

    def to_json(self) -> dict[str, object]:
        return {"start": self.start, **self.figures()}


@dataclass(frozen=True)
class Standings:
    """Those who earned most come first."""

    characters: list[Standing]
    players: list[Standing]

    def tables(self) -> list[tuple[Message, list[Standing]]]:
        both = {"standings.characters": self.characters, "standings.players": self.players}
        return [(Message(title), ranked) for title, ranked in both.items() if ranked]

    def to_json(self) -> dict[str, object]:
        return {
            "characters": {
                s.name: s.to_json() | {"player": c.player, "status": c.status}
                for s in self.characters
                for c in s.characters
            },
            "players": {
                s.name: s.to_json() | {"characters": [c.name for c in s.characters]}
                for s in self.players
            },
        }


def per_session(karma: int, sessions: int) -> Decimal:
    return round(Decimal(karma) / sessions, 1)


def heroic_bonuses(view: View) -> dict[str | None, list[Movement]]:
    """By character."""
    found = defaultdict(list)
    for bonus in movements(view, table.c.book == "karma", table.c.kind == "bonus"):
        found[bonus.who].append(bonus)
    return found


def since_bonus(sessions: Iterable[Chapter], bonuses: list[Movement]) -> list[Chapter]:
    """The sessions that began after the last of these bonuses."""
    position = max((b.start for b in bonuses if not b.backdated), default=0)
    date = max((b.date for b in bonuses if b.backdated), default=None)
    return [s for s in sessions if s.after >= position and (date is None or s.date > date)]


def standings(view: View) -> Standings:
    sums, attended, bonuses = _sums(view), attendance(view), heroic_bonuses(view)

    def tally(name: str, details: list[object], characters: list[Character]) -> Standing:
        total: Counter[str] = Counter()
        for character in characters:
            total.update(sums[character.id])
        # A player who changes character in a session attends it once.
        sessions = {session for c in characters for session in attended[c.id].sessions}
        dry = since_bonus(sessions, [bonus for c in characters for bonus in bonuses[c.id]])
        figures = (total["start"], total["earned"], -total["invested"], -total["spent"])
        return Standing(name, details, characters, *figures, len(sessions), len(dry))

    party = [character for character in view.state.on_stage() if character.role == "pc"]
    played = {name: [c for c in party if c.player == name] for name in view.state.players}
    return Standings(
        _ranked(tally(c.name, [*filter(None, [c.player]), *standing_of(c)], [c]) for c in party),
        _ranked(tally(name, [c.name for c in own], own) for name, own in played.items() if own),
    )


def _ranked(found: Iterable[Standing]) -> list[Standing]:
    return sorted(found, key=lambda one: -one.earned)


def _sums(view: View) -> dict[str, Counter[str]]:
    """By character, then by the figure of a standing that they count in."""
    moved = standing(view, table, table.c.book == "karma").order_by(None).subquery()
    signed = select(moved.c.who, moved.c.kind, moved.c.amount, (moved.c.amount > 0).label("gain"))
    rows = signed.subquery()
    groups = (rows.c.who, rows.c.kind, rows.c.gain)
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    query = select(*groups, func.sum(rows.c.amount)).group_by(*groups)
    for who, kind, gain, amount in view.tables.rows(query):
        if kind == "start":
            figure = "start"
        elif kind in get_args(Purchase):
            figure = "invested"
        else:
            figure = "earned" if gain else "spent"
        sums[who][figure] += int(amount)
    return sums
