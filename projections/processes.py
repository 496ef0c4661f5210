"""Shares long work among the machine's cores.

A helper is a fresh interpreter that runs this module. Forking is unsafe in a server's threads, and
`multiprocessing` would run again the script of a program that has no `__main__` guard.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
# Each job with its outcome to come, and in the end a None for each helper.
_Waiting = SimpleQueue[tuple[Any, Future[Any]] | None]
_MOST_PROCESSES = 8
# The jobs for each process that may be done before their turn, as their results take memory.
_AHEAD = 4
# Work that is shorter than this, in seconds, is over before a helper has started.
_WORTH_HELP = 1.5


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_PROCESSES)


def shared_out(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    processes: int | None = None,
    *,
    most: int = _MOST_PROCESSES,
) -> Generator[Result, None, None]:
    """As `map`, for work that can be pickled. By default, the first job shows if help would pay.

    This process works too. A job that fails is done again here in its turn, so only its own error
    is raised, and only if its result is asked for.
    """
    if not jobs:
        return
    if processes is None:
        began = time.monotonic()
        first, jobs = work(jobs[0]), jobs[1:]
        processes = cores() if (time.monotonic() - began) * len(jobs) > _WORTH_HELP else 1
        yield first
    if (processes := min(processes, most, len(jobs))) < 2:
        yield from map(work, jobs)
        return
    waiting: _Waiting = SimpleQueue()
    begun: deque[tuple[Job, Future[Result]]] = deque()
    later = iter(jobs)
    with ExitStack() as helpers:
        for _ in range(processes - 1):
            _hire(work, waiting, helpers)
        for _ in range(processes - 1):
            helpers.callback(waiting.put, None)
        for _ in jobs:
            for job in islice(later, _AHEAD * processes - len(begun)):
                begun.append((job, Future()))
                waiting.put(begun[-1])
            job, outcome = begun.popleft()
            with suppress(Empty):
                while not outcome.done() and (taken := waiting.get_nowait()):
                    _settle(work, *taken)
            yield work(job) if outcome.exception() else outcome.result()


def _settle(work: Callable[[Job], Result], job: Job, outcome: Future[Result]) -> bool:
    try:
        outcome.set_result(work(job))
    except Exception as error:
        outcome.set_exception(error)
    return not outcome.exception()


def _hire(work: object, waiting: _Waiting, stack: ExitStack) -> None:
    """Starts a helper, and the thread that hands it jobs. Both end with the stack."""

    def supply(orders: IO[bytes], answers: IO[bytes]) -> None:
        def ask(value: object) -> object:
            _send(value, orders)
            return pickle.load(answers)

        with suppress(OSError, EOFError, pickle.UnpicklingError), orders, answers:
            # It answers once it is ready, so that no job waits on its start.
            ask(work)
            while (taken := waiting.get()) and _settle(ask, *taken):
                pass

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


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _help() -> None:
    # Its objects are many and few are in cycles, so looking for those often is time lost.
    gc.set_threshold(250_000)
    orders, answers = sys.stdin.buffer, sys.stdout.buffer
    work = pickle.load(orders)
    _send(None, answers)
    with suppress(EOFError):
        while True:
            _send(work(pickle.load(orders)), answers)


if __name__ == "__main__":
    _help()
