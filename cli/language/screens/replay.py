from collections.abc import Iterator

from edad.cli.language.output import Hanging, heading
from edad.cli.language.screens.fight import fight_screen, frame_in_brief
from edad.cli.language.screens.log import entry_lines
from edad.ledger.messages import Message
from edad.projections.fights.replay import Step
from edad.projections.story.chapters import Chapter


def replay_screen(fight: Chapter, steps: list[Step]) -> Iterator[object]:
    yield heading(Message("told.dated", title=fight.title, date=fight.date))
    for step in steps:
        told = _told(step)
        yield told
        yield Hanging(" " * len(told.label), frame_in_brief(step.frame), "faint")


def step_screen(step: Step) -> list[object]:
    return [*fight_screen(step.frame, moves=False), "", _told(step)]


def _told(step: Step) -> Hanging:
    told = entry_lines(step.told)
    return told._replace(lines=[*told.lines, step.corrected]) if step.corrected else told
