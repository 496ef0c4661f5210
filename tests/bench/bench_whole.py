"""The commands about a whole campaign: their memory, and their time beside a bare scan."""

import json
import shutil
import subprocess
import time
from functools import partial
from statistics import mean, median

from campaigns import PARTY, build, mention
from timing import EDAD, at_most, bare_scan, one_shot, peak_megabytes, ratio

MOST_MEGABYTES = 150
# The most that each may take, in bare scans of wall time. The store's benchmark times `rebuild`.
WHOLE = {"rebuild": None, "audit --json": 8, "export": 6}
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
# They name every fallen NPC, and the second tells each reroll.
LONG_ANSWERS = ("stats --json", "karma review --all --json")
NEWCOMERS = {"Aube": "Ana", "Bise": "Bob", "Cime": "Cléo"}
RARE, TIMES = "Une chimère passe au loin.", 4


def measure(folder, quick):
    size = 100_000 if quick else 1_000_000
    path = shutil.copy(build(folder / f"{size}.edad", size), folder / "whole.edad")
    for command, most in WHOLE.items():
        [(took, peak)] = _in_scans(path, 3, partial(_with_memory, path, command))
        what = f"`{command}`, {size:,} events"
        # Start-up weighs too much beside a shorter scan.
        yield _judged(f"{what}, ÷ a bare scan", took, None if quick else most)
        yield at_most(f"memory of {what}, in its largest process", peak, MOST_MEGABYTES, "MB")
    [(took, peak)] = _in_scans(path, 5, partial(_session_end, path))
    yield _judged(f"`session end`, {size:,} events, ÷ a bare scan", took, None if quick else 0.5)
    yield at_most("memory of `session end`, in its largest process", peak, MOST_MEGABYTES, "MB")
    if not quick:
        yield from _first_views(path)
        yield from _questions(path)
    yield from _growth(folder)


def _judged(what, figure, most):
    return at_most(what, figure, most) if most else (what, figure, None, True)


def _in_scans(path, rounds, *works):
    """Each work's median time, in the scans on either side of its round, and its peak memory.

    The machine's speed drifts from one minute to the next.
    """
    scans, results = [bare_scan(path)], []
    for _ in range(rounds):
        done = [work() for work in works]
        scans.append(bare_scan(path))
        results.append([(took / mean(scans[-2:]), peak) for took, peak in done])
    return [
        (median(took for took, _ in own), max(peak for _, peak in own))
        for own in zip(*results, strict=True)
    ]


def _with_memory(path, command):
    start = time.perf_counter()
    peak = peak_megabytes(path, *command.split())
    return time.perf_counter() - start, peak


def _asked(path, command):
    return one_shot(path, *command.split()), 0


def _session_end(path):
    one_shot(path, "session", "start")
    measured = _with_memory(path, "session end")
    shutil.rmtree(path.with_name(f"{path.stem}-backups"))
    return measured


def _first_views(path):
    """Since `rebuild`, no player has asked anything. Each has only one first view."""
    for name, player in NEWCOMERS.items():
        one_shot(path, "character", "add", name, "--player", player)
    for who, players in (("a player", PARTY), ("a newcomer", NEWCOMERS)):
        views = (partial(_asked, path, f"status --as {player}") for player in players.values())
        took = median(took for took, _ in _in_scans(path, 1, *views))
        yield at_most(f"{who}'s first view, 1,000,000 events, ÷ a bare scan", took, 0.15)


def _questions(path):
    _mention_the_rare_word(path)
    commands = dict.fromkeys(AT_ONCE, 0.15) | dict.fromkeys(LONG_ANSWERS)
    results = _in_scans(path, 7, *(partial(_asked, path, command) for command in commands))
    for (command, most), (took, _) in zip(commands.items(), results, strict=True):
        yield _judged(f"`{command}`, 1,000,000 events, ÷ a bare scan", took, most)


def _growth(folder):
    short, long = (
        shutil.copy(build(folder / f"{size}.edad", size), folder / f"asked-{size}.edad")
        for size in (1000, 100_000)
    )
    for path in (short, long):
        _mention_the_rare_word(path)
        # Last, as a reading leaves a short campaign's tables behind, and would make them each time.
        one_shot(path, "rebuild")
    for command in AT_ONCE:
        on_short, on_long = (partial(one_shot, path, *command.split()) for path in (short, long))
        yield at_most(f"`{command}`, 100,000 events ÷ 1,000", ratio(on_long, on_short, 31), 1.3)


def _mention_the_rare_word(path):
    mention(path, RARE, TIMES)
    for search in SEARCHES:
        found = subprocess.check_output([*EDAD, "-c", path, *search.split(), "--json"])
        assert len(json.loads(found)["entries"]) == TIMES, search
