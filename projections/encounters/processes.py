"""Shares the fights among the machine's cores.

A helper is a fresh interpreter that runs this module. Forking is unsafe in a server's threads, and
`multiprocessing` would run again the script of a program that has no `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from threading import Thread
from typing import IO

from edad.projections.encounters.tactic import Plan, Tally

_BATCH = 10
_MOST_PROCESSES = 8
# Work that is shorter than this, in seconds, is over before a helper has started.
_WORTH_HELP = 1.5


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_PROCESSES)


def play_all(
    plan: Plan, runs: int, advance: Callable[[int], None], processes: int | None = None
) -> Tally:
    """This process plays too, and plays again whatever a helper that failed had taken."""
    batches = [range(start, min(runs, start + _BATCH)) for start in range(0, runs, _BATCH)]
    began = time.monotonic()
    done, waiting = {batches[0]: plan.play(batches[0])}, deque(batches[1:])
    if processes is None:
        processes = cores() if (time.monotonic() - began) * len(waiting) > _WORTH_HELP else 1
    with ExitStack() as helpers:
        threads = [_hire(plan, waiting, done, helpers) for _ in range(processes - 1)]
        for batch in _taken(waiting):
            done[batch] = plan.play(batch)
            advance(min(runs, len(done) * _BATCH))
        for thread in threads if len(done) < len(batches) else ():
            thread.join()
    total = Tally()
    for batch in batches:
        total.update(done.get(batch) or plan.play(batch))
    return total


def _taken(waiting: deque[range]) -> Iterator[range]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _hire(plan: Plan, waiting: deque[range], done: dict[range, Tally], stack: ExitStack) -> Thread:
    """Starts a helper, and the thread that hands it batches. Both end with the stack."""

    def supply(orders: IO[bytes], answers: IO[bytes]) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), orders, answers:
            _send(plan, orders)
            # It answers once it is ready, so that no batch waits on its start.
            pickle.load(answers)
            for batch in _taken(waiting):
                _send(batch, orders)
                done[batch] = pickle.load(answers)

    thread = Thread(daemon=True)
    with suppress(OSError):
        # With -P, it imports nothing from the current folder.
        helper = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        thread = Thread(target=supply, args=(helper.stdin, helper.stdout), daemon=True)
        for step in (helper.wait, thread.join, helper.kill):
            stack.callback(step)
    thread.start()
    return thread


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _help() -> None:
    orders, answers = sys.stdin.buffer, sys.stdout.buffer
    plan: Plan = pickle.load(orders)
    _send(None, answers)
    with suppress(EOFError):
        while True:
            _send(plan.play(pickle.load(orders)), answers)


if __name__ == "__main__":
    _help()
