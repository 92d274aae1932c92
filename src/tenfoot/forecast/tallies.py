"""Counts of how many runs ended in each way."""

from collections import Counter
from dataclasses import dataclass, field, fields

WIN, LOSS, TURNED_BACK, UNDECIDED = "win", "loss", "turned back", "undecided"


@dataclass
class Tally:
    """`ends` are by the stage and the result, and `lengths` by the result and the rounds.

    `examples` has the number of the first run of each such length. `lacked` counts, for what the rules watch, the runs
    in which the party waited without it.
    """

    fights: int = 0
    xp: int = 0
    ends: Counter[tuple[int, str]] = field(default_factory=Counter)
    lengths: Counter[tuple[str, int]] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    hp_lost: Counter[str] = field(default_factory=Counter)
    killers: Counter[str] = field(default_factory=Counter)
    wanderers: Counter[str] = field(default_factory=Counter)
    lacked: Counter[str] = field(default_factory=Counter)
    examples: dict[tuple[str, int], int] = field(default_factory=dict)

    def add(self, later: "Tally") -> None:
        self.fights, self.xp = self.fights + later.fights, self.xp + later.xp
        self.examples = later.examples | self.examples
        for each in fields(self):
            if isinstance(counts := getattr(self, each.name), Counter):
                counts.update(getattr(later, each.name))

    def count(self, result: str) -> int:
        return sum(count for (_, ended), count in self.ends.items() if ended == result)

    @property
    def rounds(self) -> int:
        return sum(rounds * count for (_, rounds), count in self.lengths.items())

    def typical(self, result: str) -> int | None:
        """A run with this result, whose length is the median."""
        passed = 0
        for length in sorted(each for each in self.lengths if each[0] == result):
            if (passed := passed + self.lengths[length]) * 2 >= self.count(result):
                return self.examples[length]
        return None
