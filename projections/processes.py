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
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from threading import Thread
from typing import IO, Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_PROCESSES = 8
# Work that is shorter than this, in seconds, is over before a helper has started.
_WORTH_HELP = 1.5


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_PROCESSES)


def shared_out(
    work: Callable[[Job], Result], jobs: Sequence[Job], processes: int | None = None
) -> Generator[Result, None, None]:
    """As `map`, for work that can be pickled. By default, the first job shows if help would pay.

    This process works too. A job that fails is done again here in its turn, so only its own error
    is raised, and only if its result is asked for.
    """
    done: dict[int, Result] = {}
    waiting = deque(enumerate(jobs))
    if processes is None:
        began = time.monotonic()
        done[0] = work(waiting.popleft()[1])
        processes = cores() if (time.monotonic() - began) * len(waiting) > _WORTH_HELP else 1
    with ExitStack() as helpers:
        hired = range(min(processes, len(waiting)) - 1)
        threads = [_hire(work, waiting, done, helpers) for _ in hired]
        for turn, job in enumerate(jobs):
            while turn not in done and (taken := next(_taken(waiting), None)):
                if taken[0] == turn:
                    done[turn] = work(job)
                else:
                    with suppress(Exception):
                        done[taken[0]] = work(taken[1])
            for thread in () if turn in done else threads:
                thread.join()
            yield done.pop(turn) if turn in done else work(job)


def _taken(waiting: deque[Job]) -> Iterator[Job]:
    with suppress(IndexError):
        while True:
            yield waiting.popleft()


def _hire(
    work: object, waiting: deque[tuple[int, Job]], done: dict[int, Any], stack: ExitStack
) -> Thread:
    """Starts a helper, and the thread that hands it jobs. Both end with the stack."""

    def supply(orders: IO[bytes], answers: IO[bytes]) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), orders, answers:
            _send(work, orders)
            # It answers once it is ready, so that no job waits on its start.
            pickle.load(answers)
            for turn, job in _taken(waiting):
                _send(job, orders)
                done[turn] = pickle.load(answers)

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
    # Its objects are many and few are in cycles, so looking for those often is time lost.
    gc.set_threshold(50_000)
    orders, answers = sys.stdin.buffer, sys.stdout.buffer
    work = pickle.load(orders)
    _send(None, answers)
    with suppress(EOFError):
        while True:
            _send(work(pickle.load(orders)), answers)


if __name__ == "__main__":
    _help()
