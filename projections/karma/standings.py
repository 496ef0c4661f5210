"""Who is ahead in karma over the whole campaign, by character and by player."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from edad.ledger.core.figures import Purchase
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.projections.characters.movements import totals
from edad.projections.characters.wording import standing_of
from edad.projections.karma.bonuses import last_bonuses, since_bonus
from edad.projections.story.attendance import attendance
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


def standings(view: View) -> Standings:
    sums, attended, bonuses = _sums(view), attendance(view), last_bonuses(view)

    def tally(name: str, details: list[object], characters: list[Character]) -> Standing:
        total: Counter[str] = Counter()
        for character in characters:
            total.update(sums[character.id])
        # A player who changes character in a session attends it once.
        sessions = {session for c in characters for session in attended[c.id].sessions}
        dry = since_bonus(sessions, [bonuses[c.id] for c in characters])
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


def _sums(view: View) -> dict[str | None, Counter[str]]:
    """By character, then by the figure of a standing that they count in."""
    sums: dict[str | None, Counter[str]] = defaultdict(Counter)
    for total in totals(view, table.c.book == "karma"):
        if total.kind == "start":
            figure = "start"
        elif total.kind in get_args(Purchase):
            figure = "invested"
        else:
            figure = "earned" if total.amount > 0 else "spent"
        sums[total.who][figure] += total.amount
    return sums
