"""Exact odds of a check, from the same attempts that rolling it makes."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Hashable
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate
from math import lcm
from typing import Any

from tenfoot.dice.branches import Budget, branches
from tenfoot.engine.rolling_checks import attempt, lean_of, roll_firsts
from tenfoot.formula.values import NO_DICE, Scope, scope_of
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import GRADES, SUCCESSES, Check, Outcome
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.source.schema import Grade

MAX_STEPS = 25_000_000

Ending = tuple[Outcome, str]


class Chances(ABC):
    """The chance of success, and of each grade and result. Working them out took so many `steps`."""

    steps: int

    @staticmethod
    def topics(ending: Ending) -> tuple[Hashable, ...]:
        """The keys under which an ending's chance is tallied: its grade, its result, both, and whether it succeeds."""
        grade, result = ending[0].grade, ending[1]
        return ("grade", grade), ("result", result), (grade, result, "both"), grade in SUCCESSES

    @abstractmethod
    def _endings(self) -> Collection[Ending]: ...

    @abstractmethod
    def _of(self, topic: Hashable) -> Fraction: ...

    @property
    def success(self) -> Fraction:
        return self._of(True)

    @property
    def grades(self) -> dict[str, Fraction]:
        possible = {row.grade for row, _ in self._endings()}
        return {grade: self._of(("grade", grade)) for grade in GRADES if grade in possible}

    @property
    def results(self) -> dict[str, Fraction]:
        return {result: self._of(("result", result)) for _, result in self._endings()}

    def endings(self, check: Check) -> dict[tuple[Grade | None, str], Fraction]:
        """Each grade and result: the best grade first, and otherwise as the rulebook lists them."""
        order = {row: ((*GRADES, None).index(row.grade), place) for place, row in enumerate(check.outcomes)}
        listed = sorted(self._endings(), key=lambda ending: order[ending[0]])
        return {(row.grade, result): self._of((row.grade, result, "both")) for row, result in listed}

    def as_json(self) -> dict[str, Any]:
        return {
            "success": str(self.success),
            "grades": {grade: str(chance) for grade, chance in self.grades.items()},
            "results": {result: str(chance) for result, chance in self.results.items()},
        }


@frozen
class Odds(Chances):
    """Each row of outcomes that can happen, with its result, as a weight out of `ways`."""

    weights: dict[Ending, int]
    ways: int
    steps: int

    def _endings(self) -> Collection[Ending]:
        return self.weights

    @property
    def success(self) -> Fraction:
        return Fraction(sum(weight for (row, _), weight in self.weights.items() if row.grade in SUCCESSES), self.ways)

    def _of(self, topic: Hashable) -> Fraction:
        return Fraction(self._by_topic.get(topic, 0), self.ways)

    @cached_property
    def _by_topic(self) -> dict[Hashable, int]:
        weights: dict[Hashable, int] = defaultdict(int)
        for ending, weight in self.weights.items():
            for topic in self.topics(ending):
                weights[topic] += weight
        return weights


def odds(check: Check, situation: Situation) -> Odds:
    before, budget = check.scope(situation), Budget(MAX_STEPS)
    lean = lean_of(check, situation, before)
    if not check.firsts:
        return Odds(*_kept(check, before, lean, budget), budget.spent)
    parts = []
    for opened, weight, ways in branches(lambda dice: roll_firsts(check, before, dice), budget, check.size):
        weights, out_of = _kept(check, opened, lean, budget)
        parts += [(ending, weight * share, ways * out_of) for ending, share in weights.items()]
    return Odds(*_tally(parts), budget.spent)


def _kept(check: Check, opened: Scope, lean: int, budget: Budget) -> tuple[dict[Ending, int], int]:
    """The chances of the attempt that is kept."""
    steady, paths = scope_of(opened, NO_DICE, opened.formulas), []
    for made, weight, ways in branches(partial(attempt, check, steady), budget, check.size):
        ending = (made.outcome, made.result)
        paths.append(((made.rank, ending) if lean else ending, weight, ways))
        if len(made.scope) > len(steady) + 1:
            # What needs no dice is the same on every path, so later paths need not work it out again.
            steady.update({name: made.scope[name] for name in check.steady if name in made.scope})
    weights, ways = _tally(paths)
    if not lean:
        return weights, ways
    # An attempt is kept if it comes first and the other is no better, or second and the other is worse.
    kept: dict[Ending, int] = defaultdict(int)
    tied: dict[Any, int] = defaultdict(int)
    for (rank, _), weight in weights.items():
        tied[rank] += weight
    ranks = sorted(tied, reverse=lean < 0)
    beaten = dict(zip(ranks, accumulate((tied[rank] for rank in ranks), initial=0), strict=False))
    for (rank, ending), weight in weights.items():
        kept[ending] += weight * (2 * beaten[rank] + tied[rank])
    return dict(kept), ways * ways


def _tally(paths: list[tuple[Any, int, int]]) -> tuple[dict[Any, int], int]:
    common = lcm(*{ways for _, _, ways in paths})
    weights: dict[Any, int] = {}
    for ending, weight, ways in paths:
        weights[ending] = weights.get(ending, 0) + weight * (common // ways)
    return weights, common
