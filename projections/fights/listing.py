"""All the fights of a campaign, and how the latest stands."""

from dataclasses import dataclass

from edad.projections.fights.frames import Frame, last_frame
from edad.projections.story.chapters import Chapter, chapters
from edad.projections.view import View


@dataclass(frozen=True)
class FightList:
    fights: list[Chapter]
    latest: Frame | None

    def to_json(self) -> dict[str, object]:
        none = {"round": 0, "order": [], "may_act": [], "fighters": {}, "stack": []}
        listed = [
            {
                "number": fight.number,
                "name": fight.name,
                "date": fight.date.isoformat(),
                "entry": fight.entry,
                "over": fight.over,
            }
            for fight in self.fights
        ]
        return {**(self.latest.to_json() if self.latest else none), "fights": listed}


def fight_list(view: View) -> FightList:
    found = chapters(view, "fight")
    return FightList(found, last_frame(view) if found else None)
