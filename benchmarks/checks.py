"""The over/under grid against icepool, and the start-up of one check against bare Python."""

import compileall
import sys
from fractions import Fraction
from pathlib import Path

import icepool
from measuring import TENFOOT, command, finish, peak_megabytes, report, seconds

import tenfoot

SCORES, DIFFICULTIES = range(1, 26), range(16)
FUMBLE, FAILURE, SUCCESS, CRITICAL = range(4)


def in_tenfoot() -> list[Fraction]:
    edges = ({}, {"advantage": True}, {"disadvantage": True})
    grids = [tenfoot.compare("over-under:test", score=SCORES, difficulty=DIFFICULTIES, **edge) for edge in edges]
    return [row.odds.success for grid in grids for row in grid.rows]


def grades(score: int, difficulty: int) -> icepool.Die:
    floor = difficulty - max(0, score - 19)
    return icepool.d20.map(
        lambda face: FUMBLE if face == 1 else CRITICAL if face == 20 else SUCCESS if floor < face <= score else FAILURE
    )


def in_icepool() -> list[Fraction]:
    return [
        keep(grades(score, difficulty)).probability(">=", SUCCESS)
        for keep in (lambda die: die, lambda die: die.highest(2), lambda die: die.lowest(2))
        for score in SCORES
        for difficulty in DIFFICULTIES
    ]


if __name__ == "__main__":
    assert in_tenfoot() == in_icepool()
    ours, theirs = seconds(in_tenfoot, in_icepool, runs=9)
    report("Grid, times icepool", ours / theirs, at_most=1, detail=f"{ours * 1000:.0f} ms to {theirs * 1000:.0f} ms")

    # As an install does.
    compileall.compile_dir(Path(tenfoot.__file__).parent, quiet=1)
    check = (TENFOOT, "check", "over-under:attack", "score=18", "modifier=3", "difficulty=5")
    ours, bare = seconds(command(*check), command(sys.executable, "-c", "pass"), runs=21)
    report(
        "One check, times bare Python", ours / bare, at_most=30, detail=f"{ours * 1000:.0f} ms to {bare * 1000:.1f} ms"
    )
    report("One check, MB", peak_megabytes(*check), at_most=60)
    finish()
