"""Reads the award that each adventure paid, or forecasts that of one under way."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from sqlalchemy import select

from edad.ledger.core.audience import GM
from edad.ledger.core.event import Event
from edad.ledger.core.options import KARMA_FRACTION
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.events import ReasonGiven
from edad.ledger.karma.award import reckon, round_half_up, share_of
from edad.ledger.karma.events import AwardReckoned, SharedByAttendance
from edad.ledger.store.types import decoder
from edad.ledger.story.events import AdventureEnded
from edad.projections.characters.movements import Movement, movements
from edad.projections.karma.amendments import Amendment, came_later
from edad.projections.karma.awards import Award, Omission
from edad.projections.story.attendance import Attendance
from edad.projections.story.chapters import Chapter, chapter_at
from edad.projections.tables.queries import standing, within
from edad.projections.tables.schema import awards as award_rows
from edad.projections.tables.schema import movements as table
from edad.projections.tables.schema import reasons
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
    ends = _ends(view, after, upto)
    awards = [
        _paid(one, ends[one.end_entry], moved[one], amendments, attended)
        if one.end_entry
        else _forecast(view, one, closing, _stated(moved[one]))
        for one in adventures
    ]
    names = cache(lambda: closing.names_of([foe.who for award in awards for foe in award.foes]))
    return [replace(award, names=names) for award in awards]


def _ends(view: View, after: int, upto: int) -> dict[str, dict[type[Event], Any]]:
    """By the entry that ends an adventure: the events of its award, and the reason given."""
    query = standing(view, award_rows, within(award_rows, after, upto))
    ends: defaultdict[str, dict[type[Event], Any]] = defaultdict(dict)
    columns = award_rows.c["place", "type", "data"]
    for place, stored_as, data in view.tables.rows(query.with_only_columns(*columns)):
        event = decoder(stored_as)(data)
        ends[place][type(event)] = event
    ending = reasons.c.place.in_(select(award_rows.c.place))
    for row in view.tables.rows(standing(view, reasons, within(reasons, after, upto), ending)):
        ends[row.place][ReasonGiven] = row.reason
    return ends


def _stated(moved: list[Movement]) -> list[Movement]:
    return [movement for movement in moved if movement.book == "against"]


def _paid(
    adventure: Chapter,
    end: dict[type[Event], Any],
    moved: list[Movement],
    amendments: list[Amendment],
    attended: dict[str, Attendance],
) -> Award:
    ended: AdventureEnded = end[AdventureEnded]
    reckoning, reason = end.get(AwardReckoned), end.get(ReasonGiven)
    parts = end[SharedByAttendance].sessions if SharedByAttendance in end else {}
    award = ("award", "karma", adventure.end_entry)
    paid = {m.who: m.amount for m in moved if (m.kind, m.book, m.entry) == award}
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
