"""The commands that read a whole campaign: their memory, and their time beside a bare scan."""

import shutil
import time
from statistics import median

from campaigns import build
from timing import at_most, bare_scan, one_shot, peak_megabytes

MOST_MEGABYTES = 150
CAPPED = ("rebuild", "audit --json", "export")
# After `rebuild`, a player has no snapshot yet.
OTHERS = (
    "status --as Hugo",
    "session end",
    "why Brann hp",
    "stats",
    "karma review --all",
    "log --kind ruling",
    "log --grep dragon",
)


def measure(folder, quick):
    size = 100_000 if quick else 1_000_000
    path = shutil.copy(build(folder / f"{size}.edad", size), folder / "whole.edad")
    one_shot(path, "session", "start")
    scan = median(bare_scan(path) for _ in range(3))
    for command in (*CAPPED, *OTHERS):
        start = time.perf_counter()
        peak = peak_megabytes(path, *command.split())
        took = time.perf_counter() - start
        yield f"`{command}`, {size:,} events, ÷ a bare scan ({scan:.1f} s)", took / scan, None, True
        if command in CAPPED:
            yield at_most(f"memory of `{command}`, {size:,} events", peak, MOST_MEGABYTES, "MB")
    shutil.rmtree(folder / "whole-backups")
