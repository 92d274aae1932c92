"""Fights in seeded batches, on as many cores as pay. A batch is the same wherever it is played."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache

from tenfoot.forecast.simulation import Encounter, Simulation, Tally

BATCH = 250
_WORTH_SHARING = 1.5  # seconds of work left, above which starting more processes pays

_encounter: Encounter


def batches(
    simulation: Simulation, seed: int, fights: int, cores: int | None, *, aside: bool
) -> Generator[Tally, None, None]:
    """Tallies, in order. With `aside`, no fight is played in this process, which stays free for other work."""
    jobs = [(f"{seed}/{start}", min(BATCH, fights - start)) for start in range(0, fights, BATCH)]
    cores = cores or os.cpu_count() or 1
    done = 0
    while not aside and done < len(jobs):
        began = time.perf_counter()
        tally = simulation.tally(*jobs[done])
        took, done = time.perf_counter() - began, done + 1
        yield tally
        # The first batch fills the memo, so the second is the first fair sample.
        if cores > 1 and done > 1 and took * (len(jobs) - done) > _WORTH_SHARING:
            break
    if done < len(jobs):
        with _deaf_to_interrupts():
            pool = multiprocessing.get_context("spawn").Pool(
                min(cores, len(jobs) - done), _begin, [simulation.encounter]
            )
        with pool:
            yield from pool.imap(_play, jobs[done:])


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Workers inherit this, so that Ctrl-C while they start up reaches only their parent."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _begin(encounter: Encounter) -> None:
    global _encounter
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _encounter = encounter


@cache
def _simulation() -> Simulation:
    return Simulation(_encounter)


def _play(job: tuple[str, int]) -> Tally:
    return _simulation().tally(*job)
