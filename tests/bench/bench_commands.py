"""What a GM waits for: one command, on a short campaign and on a very long one."""

import contextlib
import io
import shutil
from functools import partial
from statistics import median

from campaigns import build, leave_a_blow_pending
from timing import FLOOR, at_least, at_most, one_shot, process, ratio, timed

from edad.cli.language.context import Context
from edad.cli.terminal.prompt import run_line
from edad.ledger.campaign import Campaign

ROUNDS = 15
SCRIPT = """test Brann perception --dc 14
note La porte grince, et quelque chose bouge.
roll 2d6+1 --by Maëlle
karma bonus Tybalt beau geste
give Ysolde "pièces d'or" 5
"""


def _working_copy(folder, events):
    copy = folder / f"working-{events}.edad"
    shutil.copy(build(folder / f"{events}.edad", events), copy)
    # A mere reading would not save a short campaign's tables, and would make them each time.
    one_shot(copy, "rebuild")
    for viewer in ("gm", "Hugo"):
        one_shot(copy, "status", "--as", viewer)
    return copy


def _next_turn(campaign):
    leave_a_blow_pending(campaign)
    return one_shot(campaign, "fight", "next")


def _undo(campaign):
    one_shot(campaign, "roll", "1d20")
    return one_shot(campaign, "undo")


def _midway(path):
    """The middle of the campaign's history, as each command cites it."""
    with Campaign.open(path) as campaign:
        state, stream = campaign.state(), campaign.stream
        entry = next(r.entry for r in stream.forward(stream.head // 2) if r.entry.isdigit())
        fight, adventure, session = (
            str(chapter.number // 2 or 1)
            for chapter in (state.fight, state.adventure, state.session)
        )
    return {
        "sheet --at": ("sheet", "Brann", "--at", entry),
        "replay": ("replay", fight),
        "karma review": ("karma", "review", adventure),
        "export": ("export", "--session", session),
    }


def measure(folder, quick):
    size = 100_000 if quick else 1_000_000
    short, long = _working_copy(folder, 1000), _working_copy(folder, size)
    floor = partial(process, FLOOR)
    midway = {path: _midway(path) for path in (short, long)}
    for what in midway[short]:
        for viewer, whom in (("gm", "the GM"), ("Hugo", "a player")):
            at = {p: partial(one_shot, p, *midway[p][what], "--as", viewer) for p in midway}
            yield at_most(
                f"`{what}` for {whom}, {size:,} events ÷ 1,000", ratio(at[long], at[short], 7), 1.5
            )
    undoing = ratio(partial(_undo, long), partial(_undo, short), ROUNDS)
    yield at_most(f"`undo`, {size:,} events ÷ 1,000", undoing, 1.5)
    for what, command in (
        ("roll", lambda path: one_shot(path, "roll", "1d20+3")),
        ("sheet", lambda path: one_shot(path, "sheet", "Brann")),
        ("fight next", _next_turn),
    ):
        on_short, on_long = partial(command, short), partial(command, long)
        yield at_most(f"`{what}` ÷ import floor, 1,000 events", ratio(on_short, floor, ROUNDS), 1.4)
        yield at_most(
            f"`{what}` ÷ import floor, {size:,} events", ratio(on_long, floor, ROUNDS), 1.4
        )
        yield at_most(f"`{what}`, {size:,} events ÷ 1,000", ratio(on_long, on_short, ROUNDS), 1.1)
    yield from _without_start_up(folder, long)


def _without_start_up(folder, campaign):
    alone = median(one_shot(campaign, "roll", "1d20+3") for _ in range(ROUNDS))
    context = Context("en", str(campaign))
    with contextlib.redirect_stdout(io.StringIO()):
        typed = median(timed(partial(run_line, context, line)) for line in SCRIPT.splitlines() * 20)
    context.close()
    yield at_least("a one-shot command ÷ one at the prompt", alone / typed, 20)
    script = folder / "long-script.txt"
    script.write_text(SCRIPT * 2000, "utf-8")
    line = (one_shot(campaign, "run", str(script)) - alone) / 10_000
    yield at_least("a one-shot command ÷ a line of a long script", alone / line, 500)
