"""Reads the award that each adventure paid, or forecasts that of one under way."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import Any

from sqlalchemy import Row

from edad.ledger.core.audience import GM
from edad.ledger.core.options import KARMA_FRACTION
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import ReasonGiven
from edad.ledger.entries.history import events_in
from edad.ledger.karma.award import reckon, round_half_up, share_of
from edad.ledger.karma.events import AwardReckoned, SharedByAttendance
from edad.ledger.story.events import AdventureEnded
from edad.projections.characters.movements import Movement, movements
from edad.projections.karma.amendments import Amendment, came_later
from edad.projections.karma.awards import Award, Omission
from edad.projections.story.attendance import Attendance
from edad.projections.story.chapters import Chapter, chapter_at
from edad.projections.tables.queries import outcome_of, standing, within
from edad.projections.tables.schema import chapters as chapter_rows
from edad.projections.tables.schema import movements as table
from edad.projections.view import View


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
    moved, kinds = defaultdict(list), table.c.kind.in_(("award", "against"))
    for movement in movements(view, within(table, after, upto), kinds):
        moved[chapter_at(adventures, movement.start)].append(movement)
    ending = (chapter_rows.c.kind == "adventure", ~chapter_rows.c.opens)
    query = standing(view, chapter_rows, *ending, within(chapter_rows, after, upto))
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
