"""Which sessions each player character attended, and when they joined the campaign."""

from bisect import bisect_right
from dataclasses import dataclass, field

from sqlalchemy import select

from edad.ledger.core.names import EntryId
from edad.projections.story.chapters import Chapter, chapter_at, chapters
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import presence
from edad.projections.view import View


@dataclass(frozen=True)
class Attendance:
    # The entry that added the character.
    arrival: EntryId
    sessions: list[Chapter] = field(default_factory=list)
    # The positions at which they came into play and left it, in turn.
    changes: list[int] = field(default_factory=list)

    def plays_at(self, position: int) -> bool:
        return bisect_right(self.changes, position) % 2 == 1

    def during(self, after: int, upto: int) -> list[Chapter]:
        return [s for s in self.sessions if s.overlaps(after, upto)]


def attendance(view: View, sessions: list[Chapter] | None = None) -> dict[str, Attendance]:
    """By character. Among these `sessions`, or all the campaign's."""
    # Most who ever retire are NPCs.
    heroes = select(presence.c.who).where(presence.c.kind == "added").correlate(None)
    query = standing(view, presence, presence.c.who.in_(heroes))
    rows = view.tables.rows(query.with_only_columns(*presence.c["who", "kind", "place", "start"]))
    found = {row.who: Attendance(row.place) for row in rows if row.kind == "added"}
    sessions = chapters(view, "session") if sessions is None else sessions
    noted: dict[tuple[str, int], bool] = {}
    for row in rows:
        if (one := found.get(row.who)) is None:
            continue
        if row.kind in ("added", "returned") or (row.kind == "retired" and one.plays_at(row.start)):
            one.changes.append(row.start)
        if row.kind != "retired" and (session := chapter_at(sessions, row.start)):
            noted[row.who, session.after] = row.kind != "absent"
    for who, one in found.items():
        one.sessions.extend(s for s in sessions if noted.get((who, s.after), one.plays_at(s.after)))
    return found
