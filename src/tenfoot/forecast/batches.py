"""Fills a sample batch by batch, on as many cores as pay. A batch is the same wherever it is played."""

import os
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from math import ceil

from tenfoot.errors import TenfootError
from tenfoot.forecast.samples import Sample, play_runs
from tenfoot.forecast.scenarios import Scenario
from tenfoot.forecast.simulation import Simulation

BATCH = 100
MAX_FIGHTS = 10_000_000
_LONGEST_STEP = 0.25  # seconds, so that a forecast of long fights can soon be shown or stopped
_WORTH_SHARING = 1.5  # seconds of work left, above which starting more processes pays


def check_fights(fights: int | None) -> None:
    if fights is not None and not 1 <= fights <= MAX_FIGHTS:
        raise TenfootError(f"A forecast can play from 1 to {MAX_FIGHTS:,} fights, not {fights:,}.")


def is_complete(sample: Sample, fights: int | None) -> bool:
    """Whether it has that many `fights` or, if none were asked for, is precise.

    That is judged only between whole batches, so that a seed stops at the same run on any machine.
    """
    if fights is not None:
        return sample.runs >= fights
    return sample.runs > 0 and sample.runs % BATCH == 0 and sample.is_precise


def fill(
    sample: Sample,
    simulations: Sequence[Simulation],
    seed: int,
    *,
    fights: int | None = None,
    cores: int | None = 1,
    called_off: threading.Event | None = None,
) -> Generator[None, None, None]:
    """Adds up to a batch to the sample at each step, until it is complete. `cores` of None means all of them.

    If it can be `called_off`, no run is played in this process, which stays free to do so.
    """
    cores, last = cores or os.cpu_count() or 1, fights or MAX_FIGHTS
    runs_a_step = 1
    while called_off is None and not is_complete(sample, fights):
        runs, began = next(_batches(range(sample.runs + 1, last + 1)))[:runs_a_step], time.perf_counter()
        sample.add(play_runs(simulations, seed, runs))
        seconds_a_run = (time.perf_counter() - began) / len(runs)
        # A browser's clock can be too coarse to see a short step.
        runs_a_step = ceil(_LONGEST_STEP / seconds_a_run) if seconds_a_run else 2 * runs_a_step
        yield
        runs_left = (fights or sample.runs_needed) - sample.runs
        # The first batches are slow, as they fill the cache.
        if cores > 1 and sample.runs >= 5 * BATCH and seconds_a_run * runs_left > _WORTH_SHARING:
            break
    if is_complete(sample, fights):
        return
    # Only a long forecast pays for loading this.
    from tenfoot.forecast.workers import in_turn

    count = min(cores, ceil(last / BATCH) - sample.runs // BATCH)
    scenarios, left = [each.scenario for each in simulations], range(sample.runs + 1, last + 1)
    shares = [partial(_play_share, scenarios, seed, left, place=place, workers=count) for place in range(count)]
    with closing(in_turn(shares, called_off or threading.Event())) as played:
        while not is_complete(sample, fights):
            sample.add(next(played))
            yield


def _batches(numbers: range) -> Iterator[range]:
    """The runs with these numbers, cut after each multiple of BATCH."""
    while numbers:
        size = BATCH - (numbers.start - 1) % BATCH
        yield numbers[:size]
        numbers = numbers[size:]


def _play_share(
    scenarios: Sequence[Scenario], seed: int, numbers: range, *, place: int, workers: int
) -> Iterator[Sample]:
    """In a process of its own, plays one batch in every so many `workers`, beginning with the one at this `place`."""
    simulations = [Simulation(each) for each in scenarios]
    for batch in islice(_batches(numbers), place, None, workers):
        yield play_runs(simulations, seed, batch)
