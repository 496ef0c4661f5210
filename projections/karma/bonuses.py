"""How long each character has gone without a heroic bonus."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import case, func

from edad.projections.story.chapters import Chapter
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import movements
from edad.projections.view import View


class LastBonus(NamedTuple):
    """One that is older than its entry, as an imported one may be, counts by its `date`."""

    position: int = 0
    date: datetime.date | None = None


def last_bonuses(view: View) -> defaultdict[str, LastBonus]:
    """By character."""
    c = movements.c
    given = standing(view, movements, c.book == "karma", c.kind == "bonus").order_by(None)
    last = func.max(case((~c.backdated, c.start), else_=0)), func.max(case((c.backdated, c.date)))
    found = defaultdict[str, LastBonus](LastBonus)
    for who, start, day in view.tables.rows(given.with_only_columns(c.who, *last).group_by(c.who)):
        found[who] = LastBonus(start, day and datetime.date.fromisoformat(day))
    return found


def since_bonus(sessions: Iterable[Chapter], bonuses: list[LastBonus]) -> list[Chapter]:
    """The sessions that began after all of these bonuses."""
    position = max(bonus.position for bonus in bonuses)
    date = max((bonus.date for bonus in bonuses if bonus.date), default=None)
    return [s for s in sessions if s.after >= position and (date is None or s.date > date)]
