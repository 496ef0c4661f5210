"""The sessions that were played."""

from dataclasses import dataclass

from edad.projections.story.chapters import Chapter, adventure_of, chapters
from edad.projections.view import View


@dataclass(frozen=True)
class Played:
    session: Chapter
    adventure: Chapter | None
    fights: int

    def to_json(self) -> dict[str, object]:
        session = self.session
        return {
            "number": session.number,
            "title": session.name,
            "date": session.date.isoformat(),
            "over": session.over,
            "entry": session.entry,
            "adventure": self.adventure and self.adventure.name,
            "fights": self.fights,
        }


def sessions_played(view: View) -> list[Played]:
    adventures, fights = chapters(view, "adventure"), chapters(view, "fight")
    return [
        Played(
            session,
            adventure_of(session, adventures),
            sum(session.after <= fight.after < session.upto for fight in fights),
        )
        for session in chapters(view, "session")
    ]
