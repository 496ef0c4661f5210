import sys
from collections.abc import Iterator

import typer

from edad.cli.language.output import Hanging, faint, heading
from edad.cli.language.screens.fight import fight_screen, frame_in_brief
from edad.cli.language.screens.log import entry_lines
from edad.cli.terminal.console import print_lines
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.projections.fights.replay import Step
from edad.projections.story.chapters import Chapter

# Arrows as Unix terminals send them, then as Windows does.
_FORWARD = ("\x1b[C", "\x1bOC", "\x1b[B", "àM", "\x00M", " ", "\r", "\n", "n", "s")
_BACK = ("\x1b[D", "\x1bOD", "\x1b[A", "àK", "\x00K", "\x7f", "\x08", "p", "b")
_FIRST = ("\x1b[H", "\x1b[1~", "àG", "\x00G", "g")
_LAST = ("\x1b[F", "\x1b[4~", "àO", "\x00O", "G")
_QUIT = ("q", "Q", "\x1b")


def replay_screen(fight: Chapter, steps: list[Step]) -> Iterator[object]:
    yield heading(Message("told.dated", title=fight.title, date=fight.date))
    for step in steps:
        told = entry_lines(step.told)
        yield told
        yield Hanging(" " * len(told.label), frame_in_brief(step.frame), "faint")


def step_through(steps: list[Step], language: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("usage.needs-terminal")
    at = 0
    while True:
        step = steps[at]
        keys = faint(Message("screen.step-keys", number=at + 1, count=len(steps)))
        # Clears the screen. Typer's echo makes it work on an old Windows console too.
        typer.echo("\x1b[2J\x1b[H", nl=False)
        print_lines(
            [*fight_screen(step.frame, moves=False), "", entry_lines(step.told), "", keys], language
        )
        try:
            key = typer.getchar()
        except (EOFError, KeyboardInterrupt):
            return
        if key in _QUIT:
            return
        moved = at + (key in _FORWARD) - (key in _BACK)
        at = (
            0
            if key in _FIRST
            else len(steps) - 1
            if key in _LAST
            else min(max(moved, 0), len(steps) - 1)
        )
