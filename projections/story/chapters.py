"""Fights, sessions and adventures: where each begins and ends, and how one is cited."""

import datetime
from bisect import bisect_right
from operator import attrgetter
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, func

from edad.ledger.core.names import EntryId, candidates, normalise, unknown
from edad.ledger.messages import Message, spellings
from edad.ledger.refusal import Refusal
from edad.projections.narration.story import chapter_title
from edad.projections.tables.queries import standing, within
from edad.projections.tables.schema import chapters as table
from edad.projections.view import View

Kind = Literal["fight", "session", "adventure"]


class Chapter(NamedTuple):
    """It holds the records after position `after`, up to `upto`."""

    kind: Kind
    number: int
    name: str | None
    date: datetime.date
    entry: EntryId
    after: int
    upto: int
    end_entry: EntryId | None

    @property
    def over(self) -> bool:
        return self.end_entry is not None

    def overlaps(self, after: int, upto: int) -> bool:
        return self.upto > after and self.after < upto

    @property
    def title(self) -> Message:
        return chapter_title(self.kind, self.number, self.name)


def chapters(view: View, kind: Kind, *conditions: ColumnElement[bool]) -> list[Chapter]:
    query = standing(view, table, table.c.kind == kind, *conditions)
    columns = table.c["opens", "number", "place", "start", "stop", "name", "date"]
    rows = view.tables.rows(query.with_only_columns(*columns))
    ends = {number: (stop, place) for opens, number, place, _, stop, _, _ in rows if not opens}
    going_on, day = (view.position, None), datetime.date.fromisoformat
    found = [
        Chapter(kind, number, name, day(date), place, start - 1, *ends.get(number, going_on))
        for opens, number, place, start, _, name, date in rows
        if opens
    ]
    return _on_their_sessions_days(view, found) if kind == "fight" and found else found


def chapter_at(among: list[Chapter], position: int) -> Chapter | None:
    """The one that holds this position, if any does."""
    begun = bisect_right(among, position - 1, key=attrgetter("after"))
    return among[begun - 1] if begun and position <= among[begun - 1].upto else None


def adventure_of(session: Chapter, adventures: list[Chapter]) -> Chapter | None:
    """An adventure is often named once its first session is under way."""
    return next((a for a in adventures if a.overlaps(session.after, session.upto)), None)


def _on_their_sessions_days(view: View, fights: list[Chapter]) -> list[Chapter]:
    """A session may be typed up days after it was played."""
    sessions = chapters_within(view, "session", fights[0].after, fights[-1].after + 1)

    def dated(fight: Chapter) -> Chapter:
        session = chapter_at(sessions, fight.after + 1)
        return fight._replace(date=session.date) if session else fight

    return list(map(dated, fights))


def chapters_within(view: View, kind: Kind, after: int, upto: int) -> list[Chapter]:
    """Those that overlap a stretch of the record."""
    return [chapter for chapter in chapters_around(view, kind, after, upto) if chapter.upto > after]


def chapters_around(view: View, kind: Kind, after: int, upto: int) -> list[Chapter]:
    """Those that begin in a stretch of the record, and the last to begin before it."""
    number = table.c.number
    before = standing(view, table, table.c.kind == kind, table.c.start <= after)
    earlier = view.tables.rows(before.order_by(None).order_by(table.c.start.desc()).limit(1))
    inside = standing(view, table, table.c.kind == kind, within(table, after, upto))
    bounds = inside.order_by(None).with_only_columns(func.min(number), func.max(number))
    numbers = [*(row.number for row in earlier), *filter(None, view.tables.rows(bounds)[0])]
    return chapters(view, kind, number.between(min(numbers), max(numbers))) if numbers else []


def find_chapter(view: View, kind: Kind, text: str | None = None) -> Chapter:
    """By number, by name, or as `last`, which is the default."""
    what = Message(f"word.{kind}")
    latest = getattr(view.state, kind)
    if latest is None:
        raise Refusal(f"story.no-{kind}-yet")
    if text is None or normalise(text) in map(normalise, spellings("word.last")):
        text = str(latest.number)
    numeric = text.isascii() and text.isdigit() and len(text) < 10
    if numeric and (found := chapters(view, kind, table.c.number == int(text))):
        return found[0]
    named = [(chapter.name, chapter) for chapter in chapters(view, kind) if chapter.name]
    fits = [chapter for _, chapter in candidates(text, named)]
    if len(fits) > 1:
        listed = [Message("told.dated", title=c.title, date=c.date) for c in fits]
        raise Refusal("story.which-chapter", text=text, fits=listed)
    if fits:
        return fits[0]
    if numeric:
        raise Refusal("input.no-such-number", what=what, number=int(text), last=latest.number)
    raise unknown(kind, text, dict(named))


def next_start(view: View, kind: Kind, after: int) -> int:
    """The position before the next chapter of this kind, or the end of the record."""
    later = standing(view, table, table.c.kind == kind, table.c.opens, table.c.start > after)
    return next((row.start - 1 for row in view.tables.rows(later.limit(1))), view.position)
