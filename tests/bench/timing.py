"""How the benchmarks time things."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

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
    return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, env=_ENV, check=True))


def one_shot(campaign, *words):
    return process([*EDAD, "-c", str(campaign), *words])


def peak_megabytes(campaign, *words):
    """From a small parent, as a child's peak starts from its parent's size."""
    watcher = (
        "import resource, subprocess as s, sys\n"
        "s.run(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL, check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", watcher, *EDAD, "-c", str(campaign), *words]
    kilobytes = int(subprocess.check_output(command, env=_ENV))
    return kilobytes / (1e6 if sys.platform == "darwin" else 1e3)


def ratio(work, baseline, rounds):
    """The median over rounds that take turns, so that a busy moment slows both alike."""
    return median(work() / baseline() for _ in range(rounds))


def at_most(what, figure, limit, unit="×"):
    return what, figure, f"≤ {limit:g} {unit}", figure <= limit


def at_least(what, figure, limit, unit="×"):
    return what, figure, f"≥ {limit:g} {unit}", figure >= limit
