"""The same runs, played under each set of rules, and whether they are yet enough."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from tenfoot.engine.world import World
from tenfoot.forecast.intervals import Pairs, Z, wilson
from tenfoot.forecast.run_dice import RunDice
from tenfoot.forecast.runs import WIN
from tenfoot.forecast.simulation import Simulation
from tenfoot.forecast.tallies import Tally

MARGIN = 0.01
# For a forecast on its own. A sure win is known sooner, but not who dies in it.
_AT_LEAST = 2000


@dataclass
class Sample:
    """The runs so far: a tally for each set of rules, and `pairs` that compare each later set with the first."""

    tallies: list[Tally]
    pairs: list[Pairs]

    @classmethod
    def empty(cls, sets_of_rules: int) -> "Sample":
        return cls([Tally() for _ in range(sets_of_rules)], [Pairs()] * (sets_of_rules - 1))

    @property
    def runs(self) -> int:
        return self.tallies[0].fights

    def add(self, later: "Sample") -> None:
        """Takes in the runs that follow these."""
        for tally, more in zip(self.tallies, later.tallies, strict=True):
            tally.add(more)
        self.pairs = [pairs + more for pairs, more in zip(self.pairs, later.pairs, strict=True)]

    @property
    def is_precise(self) -> bool:
        """Whether every difference is known to within the margin or, with one set of rules, the chance of a win."""
        if self.pairs:
            return all(each.is_within(MARGIN) for each in self.pairs)
        wins = self.tallies[0].count(WIN)
        chance, (low, high) = wins / self.runs, wilson(wins, self.runs)
        return self.runs >= _AT_LEAST and max(chance - low, high - chance) <= MARGIN

    @property
    def runs_needed(self) -> float:
        """A rough guess at how many runs in all will make it precise."""
        if self.pairs:
            variance = max((each.gained + each.lost) / each.count - each.difference**2 for each in self.pairs)
            return variance * (Z / MARGIN) ** 2
        chance = self.tallies[0].count(WIN) / self.runs
        return max(_AT_LEAST, chance * (1 - chance) * (Z / MARGIN) ** 2)


def play_runs(simulations: Sequence[Simulation], seed: int, numbers: range) -> Sample:
    """Plays the runs with these numbers in each simulation. A run's dice depend only on the seed and its number."""
    tallies: list[Tally] = []
    won: list[set[int]] = []
    for simulation in simulations:
        tallies.append(Tally())
        won.append(set())
        for number in numbers:
            run = simulation.play(RunDice(seed, number))
            tallies[-1].record(number, run, simulation.party)
            if run.result == WIN:
                won[-1].add(number)
            _let_go(run.world)
    first, *others = won
    return Sample(tallies, [Pairs(len(numbers), gained=len(each - first), lost=len(first - each)) for each in others])


def first_sample(simulations: Sequence[Simulation], seed: int, most: int, seconds: float) -> Sample:
    """As many of the first runs as there is time for: at least one, and no more than `most`."""
    sample, until = Sample.empty(len(simulations)), time.perf_counter() + seconds
    for number in range(1, most + 1):
        sample.add(play_runs(simulations, seed, range(number, number + 1)))
        if time.perf_counter() >= until:
            break
    return sample


def _let_go(world: World) -> None:
    """Frees the creatures now. They refer to each other, so it would otherwise be left to the garbage collector."""
    for each in world.creatures:
        each.conditions = each.inflicted = ()
        each.attackers.clear()
    world.characters, world.fight = [], None
