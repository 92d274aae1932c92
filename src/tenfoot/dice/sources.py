"""Sources of die faces. Every rule takes a `Dice`, so the same code serves rolled dice, real dice and exact odds."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import floor
from typing import NamedTuple, TypeVar

from tenfoot.dice.tree import ARITHMETIC, Arithmetic, Node, Number, Pool
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen

T = TypeVar("T")

MAX_DICE_AT_ONCE = 100_000


class Die(NamedTuple):
    """One rolled die: every face that it showed, its final value, and how it is displayed, as in 6!2 or 1→4."""

    faces: tuple[int, ...]
    value: int
    shown: str
    kept: bool = True


@frozen
class Throw:
    notation: str
    sides: int
    dice: tuple[Die, ...]
    total: int

    def __str__(self) -> str:
        """The dice, with any that were dropped in brackets."""
        return " ".join(die.shown if die.kept else f"({die.shown})" for die in self.dice)


class Dice(ABC):
    """A source of die faces and of yes-or-no choices. Each throw is recorded in `throws`, unless that is None."""

    def __init__(self) -> None:
        self.throws: list[Throw] | None = []
        self.thrown = 0
        # What the next die or choice is for, and whose it is: see answers.Question.
        self.purpose = ""
        self.roller: str | None = None
        self.called_for = False
        # For dice that were entered but not used: why the command needed none, and whether leftovers are allowed.
        self.none_wanted = ""
        self.spare_allowed = False

    @abstractmethod
    def face(self, sides: int) -> int: ...

    def fate(self) -> int:
        return self.face(3) - 2

    def choose(self, usual: bool) -> bool:
        """Answers a yes-or-no choice. Sources that have nobody to ask return the default, `usual`."""
        return usual

    @property
    def origin(self) -> str:
        return "rolled"

    @property
    def by_hand(self) -> bool:
        """Whether a person is asked for every die."""
        return False

    @property
    def faces(self) -> list[int]:
        return faces_of(self.throws or [])

    def total(self, notation: Node) -> int:
        if type(notation) is Number:
            return notation.value
        if type(notation) is Arithmetic:
            return ARITHMETIC[notation.operator](self.total(notation.left), self.total(notation.right))
        assert type(notation) is Pool
        if self.throws is not None or not notation.is_plain:
            return self._throw(notation)[0]
        # Throws are not being recorded, so only the sum is needed.
        self._count(notation)
        total, sides = 0, notation.sides
        for _ in range(notation.count):
            total += self.face(sides)
        return total

    def handful(self, pool: Pool) -> tuple[int, ...]:
        """Rolls a pool and returns each die's value, sorted from the lowest, instead of their total."""
        return tuple(sorted(die.value for die in self._throw(pool)[1]))

    def one_of(self, choices: Sequence[T]) -> T:
        """Picks by a die with a face for each. No die is rolled if there is only one."""
        if (count := len(choices)) == 1:
            return choices[0]
        return choices[(self.face(count) if self.throws is None else self.total(Pool.of(1, count))) - 1]

    def begin_scene(self, stage: int, step: int = 0) -> None:  # noqa: B027 (only a forecast's dice care)
        """Says that the dice which follow are for this stage of an expedition, and this turn or day of it."""

    def begin_encounter(self) -> None:  # noqa: B027
        """Says that they are for one more fight in this scene, whose rounds are counted from 1 again."""

    def turn_to(self, thrower: str, round: int) -> None:  # noqa: B027
        """Says that the dice which follow are for this creature's turn, or this part of the round."""

    def finish(self) -> None:  # noqa: B027 (only entered dice can be left over)
        """Called once the last die has been thrown."""

    def _count(self, pool: Pool) -> None:
        self.thrown += pool.count
        if self.thrown > MAX_DICE_AT_ONCE:
            raise TenfootError(f"That needs more than {MAX_DICE_AT_ONCE:,} dice, which is the limit.")

    def _throw(self, pool: Pool) -> tuple[int, list[Die]]:
        self._count(pool)
        dice = [self._die(pool) for _ in range(pool.count)]
        if pool.keep < pool.count:
            best_first = sorted(range(pool.count), key=lambda place: dice[place].value, reverse=not pool.lowest)
            for place in best_first[pool.keep :]:
                dice[place] = dice[place]._replace(kept=False)
        values = [die.value for die in dice if die.kept]
        total = sum(values) if pool.successes is None else sum(value in pool.successes for value in values)
        if self.throws is not None:
            self.throws.append(Throw(pool.notation, pool.sides, tuple(dice), total))
        return total, dice

    def _die(self, pool: Pool) -> Die:
        if pool.is_plain:
            return Die((face := self.face(pool.sides),), face, str(face))
        if pool.fate:
            return Die((face := self.fate(),), face, "0+−"[face])
        throws = [self._roll_with_rerolls(pool)]
        while pool.explodes and throws[-1][-1] == pool.sides:
            throws.append(self._roll_with_rerolls(pool))
        value, shown = sum(each[-1] for each in throws), "!".join("→".join(map(str, each)) for each in throws)
        faces = tuple(face for each in throws for face in each)
        return Die(faces, value, shown) if value >= pool.floor else Die(faces, pool.floor, f"{shown}↑{pool.floor}")

    def _roll_with_rerolls(self, pool: Pool) -> list[int]:
        faces = [self.face(pool.sides)]
        while faces[-1] in pool.rerolls and not (pool.once and len(faces) > 1):
            faces.append(self.face(pool.sides))
        return faces


def faces_of(throws: Iterable[Throw]) -> list[int]:
    return [face for throw in throws for die in throw.dice for face in die.faces]


class Rolled(Dice):
    """Tenfoot's own dice: unpredictable, unless seeded."""

    def __init__(self, seed: int | str | None = None) -> None:
        super().__init__()
        self._seeded = seed is not None
        # random() is the one method whose sequence Python keeps from version to version.
        self._random = (random.SystemRandom() if seed is None else random.Random(str(seed))).random

    @property
    def origin(self) -> str:
        return "seeded" if self._seeded else "rolled"

    def face(self, sides: int) -> int:
        draw = self._random
        return floor(draw() * sides) + 1


class Blank(Dice):
    """Every die counts for nothing, which leaves what is added to them."""

    def face(self, sides: int) -> int:
        return 0

    def _die(self, pool: Pool) -> Die:
        return super()._die(replace(pool, explodes=False, rerolls=range(0), floor=0))


class Highest(Dice):
    """Every die shows its top face, and none explodes."""

    def face(self, sides: int) -> int:
        return sides

    def _die(self, pool: Pool) -> Die:
        return super()._die(replace(pool, explodes=False, rerolls=range(0)))
