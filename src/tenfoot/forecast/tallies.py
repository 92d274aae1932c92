"""Counts of how the runs under one set of rules ended."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tenfoot.engine.world import Creature
from tenfoot.forecast.runs import LOSS, Run, killed_by


def _counts() -> dict[Any, int]:
    """It is much quicker to add to than a Counter."""
    return defaultdict(int)


@dataclass
class Tally:
    """Totals over so many `fights`, or expeditions."""

    fights: int = 0
    xp: int = 0
    # Runs by the stage at which they ended and their result, and by their result and their rounds.
    ends: dict[tuple[int, str], int] = field(default_factory=_counts)
    lengths: dict[tuple[str, int], int] = field(default_factory=_counts)
    # The number of the first run with each of those lengths.
    examples: dict[tuple[str, int], int] = field(default_factory=dict)
    # By character.
    deaths: dict[str, int] = field(default_factory=_counts)
    hp_lost: dict[str, int] = field(default_factory=_counts)
    # Deaths by their cause, and fights with wandering monsters by their kind.
    killers: dict[str, int] = field(default_factory=_counts)
    wanderers: dict[str, int] = field(default_factory=_counts)
    # For each thing that the rules watch, such as light, the runs in which the party waited without it.
    lacked: dict[str, int] = field(default_factory=_counts)

    def record(self, number: int, run: Run, party: Sequence[Creature]) -> None:
        """Counts the run with this number. `party` is as it was before the run."""
        self.fights += 1
        self.xp += 0 if run.result == LOSS else run.xp
        self.ends[run.stage, run.result] += 1
        self.lengths[run.result, run.rounds] += 1
        self.examples.setdefault((run.result, run.rounds), number)
        for kind in run.wanderers:
            self.wanderers[kind] += 1
        for need in run.lacked:
            self.lacked[need] += 1
        for before, after in zip(party, run.world.characters, strict=True):
            if after.hp != before.hp:
                self.hp_lost[before.name] += before.hp - after.hp
            if (after.out or after.conditions) and (killer := killed_by(after, run.result)):
                self.deaths[before.name] += 1
                self.killers[killer] += 1

    def add(self, later: "Tally") -> None:
        """Takes in the tally of the runs that follow these."""
        self.fights += later.fights
        self.xp += later.xp
        self.examples = later.examples | self.examples
        for name, counts in vars(self).items():
            if isinstance(counts, defaultdict):
                for what, more in getattr(later, name).items():
                    counts[what] += more

    def count(self, result: str) -> int:
        return sum(count for (_, ended), count in self.ends.items() if ended == result)

    @property
    def rounds(self) -> int:
        return sum(rounds * count for (_, rounds), count in self.lengths.items())

    def typical(self, result: str) -> int | None:
        """The number of a run with this result, whose length is the median."""
        passed = 0
        for length in sorted(each for each in self.lengths if each[0] == result):
            passed += self.lengths[length]
            if passed * 2 >= self.count(result):
                return self.examples[length]
        return None
