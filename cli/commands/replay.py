from typing import Annotated

from typer import Argument, Option

from edad.cli.call import Call
from edad.cli.output import Output
from edad.cli.params import (
    text,
)
from edad.cli.registry import command
from edad.cli.screens.replay import replay_screen, step_through
from edad.ledger.refusal import Refusal
from edad.projections.chapters import find_chapter
from edad.projections.replay import replay


@command("replay", reads=True)
def show_replay(
    call: Call,
    fight: Annotated[list[str] | None, Argument(metavar="FIGHT")] = None,
    by_step: Annotated[bool, Option("--step")] = False,
) -> Output:
    chapter = find_chapter(call.view, "fight", text(fight))
    steps = replay(call.view, chapter)
    data: dict[str, object] = {
        "fight": chapter.number,
        "name": chapter.name,
        "frames": [step.to_json() for step in steps],
    }
    if by_step and not call.json:
        if call.desk.confined:
            raise Refusal("usage.shell-only", command="replay --step")
        step_through(steps, call.language)
        return Output(data)
    return Output(data, replay_screen(chapter, steps))
