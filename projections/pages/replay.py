"""A fight as one page. Every step is in the HTML; the script only shows them one at a time."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from string import digits
from typing import NamedTuple

from markupsafe import Markup

from edad.projections.fights.frames import FighterFrame, Frame
from edad.projections.fights.replay import Step
from edad.projections.pages.boards import Cast, by_id, health
from edad.projections.pages.charts import percent, stairs
from edad.projections.pages.masthead import masthead
from edad.projections.pages.render import TEMPLATES, page
from edad.projections.pages.scenes import GLYPHS, replay_scenes, what_if_scenes
from edad.projections.story.chapters import Chapter, chapters_within
from edad.projections.view import View
from edad.projections.what_if.comparison import WhatIf

_MOST_LANES = 12


class Lane(NamedTuple):
    """A fighter's hit points, as SVG paths that are one unit wide for each step."""

    fighter: FighterFrame
    real: str
    other: str

    @property
    def stem(self) -> str:
        """The part of the name that may be cut short: its number tells one of a batch apart."""
        return self.fighter.name.removesuffix(self.number)

    @property
    def number(self) -> str:
        name = self.fighter.name
        return name[len(name.rstrip(digits)) :][-3:]


@cache
def _script() -> str:
    return (TEMPLATES / "replay.js").read_text("utf-8")


def script_source() -> str:
    """What a Content-Security-Policy must allow under `script-src` for the page to play."""
    return f"'sha256-{b64encode(sha256(_script().encode()).digest()).decode()}'"


def _lanes(cast: Cast, real: list[Frame], other: list[Frame]) -> list[Lane]:
    def path(who: str, frames: list[dict[str, FighterFrame]]) -> str:
        levels = (health(f[who]) if who in f and f[who].present else 0 for f in frames)
        return stairs(((x, 100 - 100 * level) for x, level in enumerate(levels)), len(frames))

    really, otherwise = [*map(by_id, real)], [*map(by_id, other)]
    fighters = [fighter for side in cast.sides for fighter in cast.members(side)]
    lanes = []
    for fighter in fighters[:_MOST_LANES]:
        instead = path(fighter.id, otherwise)
        differs = instead != path(fighter.id, really[: len(otherwise)])
        lanes.append(Lane(fighter, path(fighter.id, really), instead if differs else ""))
    return lanes


def replay_page(
    view: View, chapter: Chapter, told: list[Step] | WhatIf, language: str
) -> Iterator[str]:
    """`told` is the fight's replay, or its comparison with what might have been."""
    what_if = told if isinstance(told, WhatIf) else None
    steps = [pair.real for pair in told.pairs] if isinstance(told, WhatIf) else told
    real = [step.frame for step in steps]
    other = [step.frame for step in what_if.other_steps] if what_if else []
    cast = Cast([*other, *real])
    scenes = what_if_scenes(what_if, cast) if what_if else replay_scenes(steps, cast)
    # The lanes show no wound that a slip dealt.
    for at, scene in enumerate(scenes):
        real[at] = real[at - 1] if scene.slip else real[at]
    return page(
        "replay.html",
        language,
        masthead=masthead(view),
        chapter=chapter,
        session=next(iter(chapters_within(view, "session", chapter.after, chapter.upto)), None),
        system=view.system,
        rules=view.system.fights,
        cast=cast,
        scenes=scenes,
        lanes=_lanes(cast, real, other),
        what_if=what_if,
        glyphs=GLYPHS,
        first_marked={mark: scene for scene in reversed(scenes) for mark in scene.marks},
        script=Markup(_script()),
        script_source=Markup(script_source()),
        percent=percent,
    )
