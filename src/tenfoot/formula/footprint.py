"""What a formula can read, change, roll and ask, known before it is run."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

_NONE: frozenset[str] = frozenset()


class Footprint(NamedTuple):
    """Everything that a formula might touch, on any branch or through named formulas. One run may touch less."""

    # What it reads: values by name, what follows a dot, tables to look up in, and settings.
    names: frozenset[str] = _NONE
    members: frozenset[str] = _NONE
    tables: frozenset[str] = _NONE
    settings: frozenset[str] = _NONE
    # What it rolls. Random tables are listed by their keys.
    throws_dice: bool = False
    random_tables: frozenset[str] = _NONE
    # The classes of effect by which it changes the world, and those by which it asks for a save, a check or a choice.
    changes: frozenset[type] = frozenset()
    asks: frozenset[type] = frozenset()
    choices: frozenset[str] = _NONE
    # Whether an effect falls on `it` without naming it, as hurt(1) does.
    acts_on_it: bool = False

    @classmethod
    def of_all(cls, footprints: Iterable["Footprint"]) -> "Footprint":
        return reduce(cls.plus, footprints, NOTHING)

    def plus(self, other: "Footprint") -> "Footprint":
        return self if other is NOTHING else other if self is NOTHING else _sum(self, other)

    def covers(self, other: "Footprint") -> bool:
        return self.plus(other) == self

    def reads(self, *names: str) -> bool:
        """Whether the formula reads any of the named values."""
        return not self.names.isdisjoint(names)

    def only_reads(self, *names: str) -> bool:
        """Whether the formula reads no values but the named ones, and rolls, changes and asks nothing."""
        return self.names.issubset(names) and not (self.throws_dice or self.changes or self.asks)

    @property
    def needs_it(self) -> bool:
        return self.acts_on_it or "it" in self.names

    @property
    def is_constant(self) -> bool:
        """Whether the formula always has the same value, given the same rulebooks and settings."""
        return self.only_reads()


@lru_cache(maxsize=4096)
def _sum(first: Footprint, second: Footprint) -> Footprint:
    return Footprint._make([ours | theirs if theirs else ours for ours, theirs in zip(first, second, strict=True)])  # type: ignore[operator]


NOTHING = Footprint()
THROWS_DICE = Footprint(throws_dice=True)
