from functools import partial
from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.pages import PageFile, write_page
from edad.cli.language.params import Overwrite, text
from edad.cli.language.registry import command
from edad.cli.language.screens.replay import replay_screen, step_screen
from edad.cli.language.screens.what_if import what_if_screen
from edad.cli.language.usage import Usage, one_of
from edad.ledger.messages import typed
from edad.ledger.refusal import Refusal
from edad.projections.fights.replay import replay
from edad.projections.story.chapters import find_chapter
from edad.projections.what_if.fights import DEFAULT_SEED, fight_of, what_if

_SUPPOSITION = "ENTRY:NAME[.PURPOSE]=FACE|+BONUS"


# Not for players: by trying every face of a damage roll, one could count an NPC's hit points.
@command("replay", reads=True)
def show_replay(
    call: Call,
    fight: Annotated[list[str] | None, Argument(metavar="FIGHT")] = None,
    by_step: Annotated[bool, Option("--step")] = False,
    html: PageFile = None,
    overwrite: Overwrite = False,
    supposed: Annotated[list[str] | None, Option("--what-if", metavar=_SUPPOSITION)] = None,
    seed: Annotated[int | None, Option("--seed", metavar="N")] = None,
) -> Output:
    if by_step and html is not None:
        raise one_of("--step", "--html")
    if seed is not None and not supposed:
        raise Usage("whatif.seed-alone")
    view, seed = call.view, DEFAULT_SEED if seed is None else seed
    if supposed and not fight:
        chapter = fight_of(view, supposed[0])
    else:
        chapter = find_chapter(view, "fight", text(fight))
    answer = what_if(view, chapter, supposed, seed) if supposed else None
    steps = answer.other_steps if answer else replay(view, chapter)

    def data() -> dict[str, object]:
        told = answer.to_json() if answer else {"frames": [step.to_json() for step in steps]}
        return {"fight": chapter.number, "name": chapter.name, **told}

    if html is not None:
        from edad.projections.pages.replay import replay_page

        lines = replay_page(view, chapter, answer or steps, call.language)
        return write_page(call, html, lines, data, overwrite=overwrite)
    if by_step and not call.json:
        if call.context.confined:
            raise Refusal("usage.shell-only", command=typed("replay --step"))
        return Output(data, pages=[partial(step_screen, step) for step in steps])
    if answer:
        return Output(data, what_if_screen(chapter, answer, call.language))
    return Output(data, replay_screen(chapter, steps))
