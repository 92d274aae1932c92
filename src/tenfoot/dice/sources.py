"""Where faces come from. Every rule is a function of one of these."""

import random
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from tenfoot.dice.tree import ARITHMETIC, Arithmetic, Node, Number, Pool
from tenfoot.errors import TenfootError
from tenfoot.words import counted, quoted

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
    """A source of faces. It notes what it throws, unless `throws` is None."""

    origin = "rolled"

    def __init__(self) -> None:
        self.throws: list[Throw] | None = []
        self.thrown = 0
        # What the next die is for and who throws it, to ask for real dice by.
        self.purpose = ""
        self.roller: str | None = None
        # Why no die was wanted, in case some were entered; and whether that is forgiven.
        self.none_wanted = ""
        self.spare_allowed = False

    @abstractmethod
    def face(self, sides: int) -> int: ...

    @property
    def faces(self) -> list[int]:
        return faces_of(self.throws or [])

    def total(self, notation: Node) -> int:
        if isinstance(notation, Number):
            return notation.value
        if isinstance(notation, Arithmetic):
            return ARITHMETIC[notation.operator](self.total(notation.left), self.total(notation.right))
        assert isinstance(notation, Pool)
        return self._throw(notation)

    def pick(self, count: int) -> int:
        """A place in a list of this length. A list of one needs no die."""
        if count == 1:
            return 0
        return (self.face(count) if self.throws is None else self.total(Pool.of(1, count))) - 1

    def finish(self) -> None:  # noqa: B027 (only entered dice can be left over)
        """Called once the last die has been thrown."""

    def _throw(self, pool: Pool) -> int:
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
        return total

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
        self.origin = "rolled" if seed is None else "seeded"
        # random() is the one method whose sequence Python keeps from version to version.
        self._random = (random.SystemRandom() if seed is None else random.Random(str(seed))).random

    def face(self, sides: int) -> int:
        return int(self._random() * sides) + 1


class Highest(Dice):
    """Every die shows its top face, and none explodes."""

    def face(self, sides: int) -> int:
        return sides

    def _die(self, pool: Pool) -> list[int]:
        return [pool.sides]


class DieNeeded(TenfootError):
    """The entered faces ran out. Ask for this die, then run the command again with it after `faces`."""

    def __init__(self, sides: int, purpose: str, faces: list[int]) -> None:
        self.sides, self.faces = sides, faces
        self.wanted = f"d{sides} for {purpose}" if purpose else f"d{sides}"
        super().__init__(f"Too few dice: after {counted(len(faces), 'face')}, the next is a {self.wanted}.")


class Entered(Dice):
    """Real dice. With `then_rolls`, Tenfoot rolls any more that are needed."""

    origin = "entered"

    def __init__(self, faces: Iterable[int], *, then_rolls: bool = False) -> None:
        super().__init__()
        self._faces = list(faces)
        self._used = 0
        self._then_rolls = then_rolls

    def face(self, sides: int) -> int:
        if self._used == len(self._faces):
            if not self._then_rolls:
                raise DieNeeded(sides, self.purpose, self._faces)
            self._faces.append(Rolled().face(sides))
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            hint = " Enter its 0 as 10." if (face, sides) == (0, 10) else ""
            raise TenfootError(f"A d{sides} has no face {face} (number {self._used} of the dice entered).{hint}")
        return face

    def finish(self) -> None:
        if self._used < len(self._faces) and not self.spare_allowed:
            needed = counted(self._used, "face") if self._used else "none"
            why = "" if self._used else f"{self.none_wanted} "
            raise TenfootError(f"{why}Too many dice: {len(self._faces)} entered, but this needs {needed}.".strip())


def read_faces(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if bad := [word for word in words if not re.fullmatch("[0-9]{1,9}", word)]:
        raise TenfootError(f"Enter dice as numbers with commas between, such as 17,9, not {quoted(bad[0])}.")
    return [100 if word == "00" else int(word) for word in words]


def source(faces: Iterable[int] | None = None, seed: int | None = None) -> Dice:
    if faces is not None and seed is not None:
        raise TenfootError("Give real dice or a seed, not both.")
    return Rolled(seed) if faces is None else Entered(faces)
