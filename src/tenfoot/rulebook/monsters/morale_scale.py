"""The dice on which a monster's printed morale is a score."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from tenfoot.formula.faults import Faults
from tenfoot.frozen import frozen
from tenfoot.rulebook.source.books import Book
from tenfoot.words import quoted

_DICE = re.compile(r"([1-9])?d([2-9]|[1-9][0-9]|100)")


@frozen
class MoraleScale:
    """The morale dice. Monsters hold if `count` dice with `sides` sides total no more than their score."""

    count: int
    sides: int

    @classmethod
    def read(cls, books: Iterable[Book], faults: Faults) -> "MoraleScale":
        """The scale from the last book that sets `morale_dice`."""
        scales = []
        for book in books:
            if (section := book.contents.stat_block) and (written := section.morale_dice) is not None:
                if dice := _DICE.fullmatch(written.strip().lower()):
                    scales.append(cls(int(dice[1] or 1), int(dice[2])))
                else:
                    fault = f"Write up to nine plain dice, such as d20 or 3d6, not {quoted(written)}."
                    faults.add(book.place / "stat_block" / "morale_dice", fault)
        return scales[-1]

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def highest(self) -> int:
        return self.count * self.sides

    def chance_of(self, score: int) -> Fraction:
        """The chance of holding with this score."""
        return self._chances.get(min(score, self.highest), Fraction(0))

    def score_for(self, chance: Fraction) -> int:
        """The score whose chance of holding is nearest."""
        return min(self._chances, key=lambda score: abs(self._chances[score] - chance))

    @cached_property
    def _chances(self) -> dict[int, Fraction]:
        ways = Counter([0])
        for _ in range(self.count):
            before, ways = ways, Counter()
            for face in range(1, self.sides + 1):
                ways.update({total + face: number for total, number in before.items()})
        scores = sorted(ways)
        at_most = accumulate(Fraction(ways[score], self.sides**self.count) for score in scores)
        return dict(zip(scores, at_most, strict=True))
