"""An adventure's award, as a review shows it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Row

from edad.ledger.core.audience import GM
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.options import KARMA_FRACTION
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import ReasonGiven
from edad.ledger.entries.history import events_in
from edad.ledger.karma.award import reckon, round_half_up, share_of
from edad.ledger.karma.events import AwardReckoned, Foe, SharedByAttendance
from edad.ledger.messages import Message
from edad.ledger.story.events import AdventureEnded
from edad.projections.characters.movements import Movement, movements, within
from edad.projections.karma.amendments import Amendment, came_later
from edad.projections.story.attendance import Attendance
from edad.projections.story.chapters import Chapter, chapter_at
from edad.projections.tables.queries import outcome_of, standing
from edad.projections.tables.schema import chapters as chapter_rows
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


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
    # Those of its foes, by id.
    names: dict[str, str] = field(default_factory=dict)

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
            name = self.names[foe.who]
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
            rounding=rounded(self.rounding),
        )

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
            rounding=rounded(self.rounding),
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


def awards_of(
    view: View,
    adventures: list[Chapter],
    closing: State,
    amendments: list[Amendment],
    attended: dict[str, Attendance],
) -> list[Award]:
    if not adventures:
        return []
    after, upto = adventures[0].after, adventures[-1].upto
    moved = defaultdict(list)
    for movement in movements(view, within(after, upto), table.c.kind.in_(("award", "against"))):
        moved[chapter_at(adventures, movement.start)].append(movement)
    ending = (chapter_rows.c.kind == "adventure", ~chapter_rows.c.opens)
    query = standing(view, chapter_rows, *ending, chapter_rows.c.start.between(after + 1, upto))
    ends = {row.number: row for row in view.tables.rows(query)}
    awards = [
        _paid(view, one, ends[one.number], moved[one], amendments, attended)
        if one.over
        else _forecast(view, one, closing, _stated(moved[one]))
        for one in adventures
    ]
    names = closing.names_of([foe.who for award in awards for foe in award.foes])
    return [replace(award, names=names) for award in awards]


def _stated(moved: list[Movement]) -> list[Movement]:
    return [movement for movement in moved if movement.book == "against"]


def _paid(
    view: View,
    adventure: Chapter,
    row: Row[*tuple[Any, ...]],
    moved: list[Movement],
    amendments: list[Amendment],
    attended: dict[str, Attendance],
) -> Award:
    """`row` is that of the adventure's end."""
    records = outcome_of(view, row)
    [ended] = events_in(records, AdventureEnded)
    reckoning = next(iter(events_in(records, AwardReckoned)), None)
    parts = next((event.sessions for event in events_in(records, SharedByAttendance)), {})
    reason = next((event.reason for event in events_in(records, ReasonGiven)), None)
    paid = {
        m.who: m.amount for m in moved if (m.kind, m.book, m.entry) == ("award", "karma", row.place)
    }
    later = came_later(amendments, adventure.after, adventure.upto)

    def omission(who: str) -> Omission:
        share = ended.share
        if parts:
            sessions = len(attended[who].during(adventure.after, adventure.upto))
            share = round_half_up(Fraction(sum(paid.values()) * sessions, sum(parts.values())))
        return Omission(share, sum(movement.amount for movement in later if movement.who == who))

    playing = (who for who, one in attended.items() if one.plays_at(adventure.upto))
    left_out = {who: omission(who) for who in playing if who not in ended.party}
    shares = {who: paid.get(who, 0) for who in ended.party}
    return Award(adventure, shares, ended.share, reckoning, _stated(moved), parts, left_out, reason)


def _forecast(view: View, adventure: Chapter, closing: State, stated: list[Movement]) -> Award:
    if view.viewer != GM or closing.adventure is None:
        return Award(adventure, {}, None, None, stated)
    party = [character.id for character in closing.player_characters()]
    reckoning = reckon(closing, closing.adventure, KARMA_FRACTION.value(closing))
    share = share_of(reckoning, len(party))
    return Award(adventure, dict.fromkeys(party, share), share, reckoning, stated)
