"""Where faces come from. Every rule is a function of one of these."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from math import floor

from tenfoot.dice.tree import ARITHMETIC, Arithmetic, Node, Number, Pool
from tenfoot.errors import TenfootError

MAX_DICE_AT_ONCE = 100_000


@dataclass(frozen=True)
class Die:
    """One die as it fell. It has several faces only if it exploded."""

    faces: tuple[int, ...]
    kept: bool


@dataclass(frozen=True)
class Throw:
    notation: str
    sides: int
    dice: tuple[Die, ...]
    total: int

    def __str__(self) -> str:
        """The dice, with any that were dropped in brackets."""
        shown = [("!".join(map(str, die.faces)), die.kept) for die in self.dice]
        return " ".join(text if kept else f"({text})" for text, kept in shown)


class Dice(ABC):
    """A source of faces and of choices. It notes what it throws, unless `throws` is None."""

    def __init__(self) -> None:
        self.throws: list[Throw] | None = []
        self.thrown = 0
        # What the next die or choice is for, and whose it is: see answers.Question.
        self.purpose = ""
        self.roller: str | None = None
        self.called_for = False
        # Why no die was wanted, in case some were entered; and whether that is forgiven.
        self.none_wanted = ""
        self.spare_allowed = False

    @abstractmethod
    def face(self, sides: int) -> int: ...

    def choose(self, usual: bool) -> bool:
        """With nobody to ask, the answer is the usual one."""
        return usual

    @property
    def origin(self) -> str:
        return "rolled"

    @property
    def faces(self) -> list[int]:
        return faces_of(self.throws or [])

    def total(self, notation: Node) -> int:
        if isinstance(notation, Number):
            return notation.value
        if isinstance(notation, Arithmetic):
            return ARITHMETIC[notation.operator](self.total(notation.left), self.total(notation.right))
        assert isinstance(notation, Pool)
        return self._throw(notation)[0]

    def handful(self, pool: Pool) -> tuple[int, ...]:
        """The faces themselves, from the lowest up."""
        return tuple(sorted(sum(die) for die in self._throw(pool)[1]))

    def pick(self, count: int) -> int:
        """A place in a list of this length. A list of one needs no die."""
        if count == 1:
            return 0
        return (self.face(count) if self.throws is None else self.total(Pool.of(1, count))) - 1

    def finish(self) -> None:  # noqa: B027 (only entered dice can be left over)
        """Called once the last die has been thrown."""

    def _throw(self, pool: Pool) -> tuple[int, list[list[int]]]:
        self.thrown += pool.count
        if self.thrown > MAX_DICE_AT_ONCE:
            raise TenfootError(f"That needs more than {MAX_DICE_AT_ONCE:,} dice, which is the limit.")
        dice = [self._die(pool) for _ in range(pool.count)]
        best_first = sorted(range(pool.count), key=lambda place: sum(dice[place]), reverse=not pool.lowest)
        kept = set(best_first[: pool.keep])
        total = sum(sum(dice[place]) for place in kept)
        if self.throws is not None:
            fallen = tuple(Die(tuple(faces), place in kept) for place, faces in enumerate(dice))
            self.throws.append(Throw(pool.notation, pool.sides, fallen, total))
        return total, dice

    def _die(self, pool: Pool) -> list[int]:
        faces = [self.face(pool.sides)]
        while pool.explodes and faces[-1] == pool.sides:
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
        return floor(self._random() * sides) + 1


class Highest(Dice):
    """Every die shows its top face, and none explodes."""

    def face(self, sides: int) -> int:
        return sides

    def _die(self, pool: Pool) -> list[int]:
        return [pool.sides]
