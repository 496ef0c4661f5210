"""How the benchmarks time things."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from edad.ledger.store.record import BODY

EDAD = [str(Path(sys.executable).with_name("edad"))]
# What any program on these libraries pays before it does anything.
FLOOR = [
    sys.executable,
    "-c",
    "import typer, eventsourcing.application, eventsourcing.sqlite, pydantic\n"
    "class Model(pydantic.BaseModel):\n    field: int",
]
_ENV = {key: value for key, value in os.environ.items() if not key.startswith("EDAD_")}


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process(command):
    """The time that a whole process takes."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return timed(lambda: subprocess.run(command, env=_ENV, check=True, **quiet))


def one_shot(campaign, *words):
    return process([*EDAD, "-c", str(campaign), *words])


def watched(command):
    """A process's last line, and the peak memory in MB of the largest of it and its helpers.

    It is started from a small parent, as a child's peak starts from its parent's size.
    """
    watcher = (
        "import collections, resource, subprocess as s, sys\n"
        "child = s.Popen(sys.argv[1:], stdout=s.PIPE, stderr=s.DEVNULL)\n"
        "last = b''.join(collections.deque(child.stdout, 1))[:200].strip()\n"
        "child.wait()\n"
        "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss\n"
        "sys.stdout.buffer.write(b'%d %s' % (peak, last))\n"
        "sys.exit(child.returncode)"
    )
    told = subprocess.check_output([sys.executable, "-c", watcher, *command], env=_ENV)
    peak, _, last = told.partition(b" ")
    return last, int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


def peak_megabytes(campaign, *words):
    return watched([*EDAD, "-c", str(campaign), *words])[1]


def bare_scan(path):
    def scan():
        with closing(sqlite3.connect(path)) as connection:
            query = "SELECT state FROM stored_events ORDER BY originator_version"
            for (state,) in connection.execute(query):
                json.loads(state[BODY:])

    return timed(scan)


def ratio(work, baseline, rounds):
    """The median over rounds that take turns, so that a busy moment slows both alike."""
    return median(work() / baseline() for _ in range(rounds))


def quickest(rounds, *works):
    """The least time of each, over rounds that take turns. Long work seldom runs undisturbed."""
    times = [[work() for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def at_most(what, figure, limit, unit="×"):
    return what, figure, f"≤ {limit:g} {unit}", figure <= limit


def at_least(what, figure, limit, unit="×"):
    return what, figure, f"≥ {limit:g} {unit}", figure >= limit
