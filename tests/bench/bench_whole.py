"""The commands about a whole campaign: their memory, and their time beside a bare scan."""

import json
import shutil
import subprocess
import time
from functools import partial
from statistics import median

from campaigns import PARTY, build, mention
from timing import EDAD, at_most, bare_scan, one_shot, peak_megabytes, ratio

MOST_MEGABYTES = 150
# The most that each may take, in bare scans of wall time. The store's benchmark times `rebuild`.
WHOLE = {"rebuild": None, "audit --json": 8, "export": 6, "session end": 0.5}
SEARCHES = ("log --grep chimere", "log --grep chimere --as Hugo")
# Their answers come from the read tables.
AT_ONCE = (
    "why Brann hp",
    "why Brann karma",
    "stats",
    "karma review --all",
    "karma standings",
    "recall Brann",
    "log --kind ruling",
    *SEARCHES,
)
NEWCOMERS = {"Aube": "Ana", "Bise": "Bob", "Cime": "Cléo"}
RARE, TIMES = "Une chimère passe au loin.", 4


def measure(folder, quick):
    size = 100_000 if quick else 1_000_000
    path = shutil.copy(build(folder / f"{size}.edad", size), folder / "whole.edad")
    one_shot(path, "session", "start")
    scan = median(bare_scan(path) for _ in range(3))
    for command, most in WHOLE.items():
        start = time.perf_counter()
        peak = peak_megabytes(path, *command.split())
        took = time.perf_counter() - start
        what = f"`{command}`, {size:,} events"
        timed = f"{what}, ÷ a bare scan ({scan:.1f} s)", took / scan
        # Start-up weighs too much beside a shorter scan.
        yield at_most(*timed, most) if most and not quick else (*timed, None, True)
        yield at_most(f"memory of {what}, in its largest process", peak, MOST_MEGABYTES, "MB")
    shutil.rmtree(folder / "whole-backups")
    if not quick:
        yield from _first_views(path, scan)
    yield from _at_once(folder, quick, path, scan)


def _first_views(path, scan):
    """Since `rebuild`, no player has asked anything. Each has only one first view."""
    for name, player in NEWCOMERS.items():
        one_shot(path, "character", "add", name, "--player", player)
    for who, players in (("a player", PARTY), ("a newcomer", NEWCOMERS)):
        took = median(one_shot(path, "status", "--as", player) for player in players.values())
        yield at_most(f"{who}'s first view, 1,000,000 events, ÷ a bare scan", took / scan, 0.15)


def _at_once(folder, quick, longest, scan):
    short, long = (
        shutil.copy(build(folder / f"{size}.edad", size), folder / f"asked-{size}.edad")
        for size in (1000, 100_000)
    )
    for path in (short, long, longest):
        _mention_the_rare_word(path)
    # Last, as a reading leaves a short campaign's tables behind, and would make them each time.
    for path in (short, long):
        one_shot(path, "rebuild")
    for command in AT_ONCE:
        on_short, on_long, on_longest = (
            partial(one_shot, path, *command.split()) for path in (short, long, longest)
        )
        yield at_most(f"`{command}`, 100,000 events ÷ 1,000", ratio(on_long, on_short, 7), 1.3)
        # Start-up alone is more than that share of a shorter scan.
        if not quick:
            took = median(on_longest() for _ in range(3))
            yield at_most(f"`{command}`, 1,000,000 events, ÷ a bare scan", took / scan, 0.15)


def _mention_the_rare_word(path):
    mention(path, RARE, TIMES)
    for search in SEARCHES:
        found = subprocess.check_output([*EDAD, "-c", path, *search.split(), "--json"])
        assert len(json.loads(found)["entries"]) == TIMES, search
