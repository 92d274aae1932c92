"""What the benchmarks share. Each prints its figures, and exits 1 if one misses its target."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

TENFOOT = str(Path(sys.executable).with_name("tenfoot"))
SEVEN = Path(__file__).parent.parent / "tests" / "data" / "seven.toml"

_PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
missed: list[str] = []


def seconds(*rivals: Callable[[], object], runs: int) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows them all alike."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(runs):
        for rival, own in zip(rivals, times, strict=True):
            began = time.perf_counter()
            rival()
            own.append(time.perf_counter() - began)
    return [median(own) for own in times]


def command(*words: object) -> Callable[[], object]:
    return lambda: subprocess.run(list(map(str, words)), stdout=subprocess.DEVNULL, check=True)


def peak_megabytes(*words: object) -> float:
    """The most memory that the command, or any one process under it, held."""
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *map(str, words)]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(
    what: str, figure: float, *, at_most: float | None = None, at_least: float | None = None, detail: str = ""
) -> None:
    met = (at_most is None or figure <= at_most) and (at_least is None or figure >= at_least)
    target = f" (at most {at_most:g})" if at_most else f" (at least {at_least:g})" if at_least else ""
    print(f"{what}: {figure:.2f}{target}{'' if met else ' MISSED'}  {detail}".rstrip())
    if not met:
        missed.append(what)


def finish() -> None:
    sys.exit(1 if missed else 0)
