"""An adventure's award, as a review shows it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.state.campaign import State
from edad.ledger.karma.events import AwardReckoned, Foe
from edad.ledger.messages import Message
from edad.projections.characters.movements import Movement
from edad.projections.story.chapters import Chapter


def rounded(value: Fraction) -> Amount:
    """To four decimal places, for showing a third."""
    return exact(round(value, 4))


class Omission(NamedTuple):
    """What one who was left out would have had, and what they have been given since."""

    share: int
    made_good: int

    @property
    def owed(self) -> int:
        return max(self.share - self.made_good, 0)

    @property
    def standing(self) -> Message:
        if self.made_good <= 0:
            return Message("review.left-out")
        return Message("review.paid-in-part" if self.owed else "review.paid-since")


@dataclass(frozen=True)
class Award:
    """Players know the share, and not the `reckoning`. Until the end, it is a forecast."""

    adventure: Chapter
    # What each of the party gets, and an equal share.
    shares: dict[str, int]
    share: int | None
    reckoning: AwardReckoned | None
    # What the GM recorded with `karma against`.
    stated: list[Movement]
    # The sessions that each attended, when the award went by them.
    attendance: dict[str, int] = field(default_factory=dict)
    left_out: dict[str, Omission] = field(default_factory=dict)
    reason: str | None = None
    # Gives those of its foes, by id. Fallen NPCs are slow to load.
    names: Callable[[], dict[str, str]] = dict

    @property
    def foes(self) -> tuple[Foe, ...]:
        return self.reckoning.foes if self.reckoning else ()

    @cached_property
    def pot(self) -> Fraction:
        found = self.reckoning
        return found.against * Fraction(found.fraction) if found else Fraction(0)

    @property
    def rounding(self) -> Fraction:
        return sum(self.shares.values()) - self.pot

    def sources(self) -> list[tuple[int, Message]]:
        """What was used against the party, as far as the viewer knows it."""
        found = []
        for foe in self.foes:
            name = self.names()[foe.who]
            key = "review.worth-stated" if foe.stated else "review.worth-computed"
            found.append((foe.worth, Message(key, name=name, fight=foe.fight)))
            if foe.spent:
                found.append((foe.spent, Message("review.spent-by", name=name)))
        for stated in self.stated:
            reason = Message("review.stated", reason=stated.reason, entry=stated.entry)
            found.append((stated.amount, reason))
        return found

    def working(self) -> Message | None:
        """How the share comes about or, for a player, what it is."""
        heads = len(self.shares)
        if self.share is None or not heads:
            return None
        if self.attendance:
            return self._by_attendance()
        if self.reckoning is None:
            return Message("review.share", share=self.share, heads=heads)
        return Message(
            "review.sum",
            against=self.reckoning.against,
            fraction=self.reckoning.fraction,
            heads=heads,
            exact=rounded(self.pot / heads),
            share=self.share,
            rounding=self._rounded(),
        )

    def _rounded(self) -> Message | None:
        return Message("review.rounded", by=by) if (by := rounded(self.rounding)) else None

    def _by_attendance(self) -> Message:
        parts = sum(self.attendance.values())
        if self.reckoning is None:
            return Message("review.share-by-attendance", parts=parts)
        return Message(
            "review.sum-by-attendance",
            against=self.reckoning.against,
            fraction=self.reckoning.fraction,
            parts=parts,
            exact=rounded(self.pot / parts),
            rounding=self._rounded(),
        )

    def recipients(self, state: State) -> list[tuple[int, Message]]:
        """What each one got and why, unless all got the same."""
        if not (self.attendance or self.left_out):
            return []
        found = []
        for who in (*self.shares, *self.left_out):
            got, why = self.shares.get(who, 0), Message("review.in-party")
            if omission := self.left_out.get(who):
                got, why = max(omission.made_good, 0), omission.standing
            if who in self.attendance:
                why = Message("review.sessions", count=self.attendance[who])
            name = state.character(who).name
            found.append((got, Message("told.aside", text=name, aside=why)))
        return found
