"""The replay of a crowded fight costs what it shows."""

import time
from functools import partial

from timing import at_most, ratio

from edad.cli.language import run
from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.output import layout
from edad.ledger.campaign import Campaign
from edad.ledger.story.commands import Init

_ASIDES = ("karma bonus Brann bravo", "give Brann or 3", "note Il pleut --on Gué")


def _fight(path, crowd, turns, asides=()):
    """At each turn a blow is declared, which half the crowd could react to, and resolved."""
    with Campaign.new(path) as campaign:
        campaign.send(Init(name="Mêlée"))
        play = partial(run, campaign)
        play("character add Brann --player Hugo")
        play(f"character add Garde --npc --count {crowd // 2 - 1}")
        play(f"character add Orque --npc --count {crowd // 2}")
        frame = play("fight start --side a=Brann,Garde --side b=Orque").data
        for _ in range(turns):
            who = frame["may_act"][0]
            play(next(choice for choice in frame["choices"] if f"act {who} attack" in choice))
            for line in asides:
                play(line)
            frame = play("fight next").data
            if frame["may_act"] == [who]:
                frame = play(f"fight pass {who}").data
    return path


def _replay(path, *more):
    """Its processor time. With `--json`, that for each choice that it gives."""
    start, context = time.process_time(), Context("en", str(path))
    output = prepare(context, ["replay", *more]).run()
    if "--json" in more:
        shown = sum(len(frame["choices"]) for frame in output.to_data()["frames"])
    else:
        shown = bool(list(layout(output.lines, "en")))
    context.close()
    return (time.process_time() - start) / shown


def measure(folder, quick):
    turns, rounds = (4, 3) if quick else (10, 5)
    plain = _fight(folder / "crowd.edad", 200, turns)
    chatty = _fight(folder / "crowd-asides.edad", 200, turns, _ASIDES)
    few = _fight(folder / "few.edad", 20, turns)
    page = ["--html", str(folder / "crowd.html"), "--overwrite"]
    for what, more in (("replay", []), ("replay --html", page)):
        grown = ratio(partial(_replay, chatty, *more), partial(_replay, plain, *more), rounds)
        yield at_most(f"{what} of 200, with asides between the blows ÷ without", grown, 2)
    grown = ratio(partial(_replay, plain, "--json"), partial(_replay, few, "--json"), rounds)
    yield at_most("replay --json, for each choice that it gives, 200 fighters ÷ 20", grown, 2)
