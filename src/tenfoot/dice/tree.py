"""The nodes of the syntax tree for dice notation and formulas."""

import operator
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen

MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 10**15
_MOST_REROLLS = 100  # for each die, on average


class Node:
    @cached_property
    def parts(self) -> list["Node"]:
        held = (part for value in vars(self).values() for part in (value if type(value) is tuple else [value]))
        return [part for part in held if isinstance(part, Node)]

    def walk(self) -> Iterator["Node"]:
        """This node, and then each of its parts in the same way."""
        return iter(self._whole_tree)

    @cached_property
    def _whole_tree(self) -> list["Node"]:
        found, left = [], [self]
        while left:
            found.append(node := left.pop())
            left += reversed(node.parts)
        return found


@frozen
class Number(Node):
    value: int


@frozen
class Pool(Node):
    """Dice of one size, thrown together. `keep` of them count: the highest, unless `lowest`.

    A face among the `rerolls` is thrown again, `once` or until it is not. A die then counts for at least its `floor`.
    With `successes`, the total is the number of dice that come to one of those. A `fate` die shows -1, 0 or 1.
    """

    notation: str
    count: int
    sides: int
    keep: int
    lowest: bool = False
    explodes: bool = False
    rerolls: range = range(0)
    once: bool = False
    floor: int = 0
    successes: range | None = None
    fate: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.count <= MAX_DICE:
            raise TenfootError(f"{self.notation}: a roll can have from 0 to {MAX_DICE:,} dice.")
        if not 1 <= self.sides <= MAX_SIDES:
            raise TenfootError(f"{self.notation}: a die can have from 1 to {MAX_SIDES:,} sides.")
        if not 0 <= self.keep <= self.count:
            raise TenfootError(f"{self.notation} keeps or drops more dice than it rolls.")
        left = self.sides - (0 if self.once else len(self.rerolls))
        if left * _MOST_REROLLS < self.sides:
            raise TenfootError(f"{self.notation} would roll again for ever, or nearly.")
        if self.explodes and left == 1 and (self.once or self.sides not in self.rerolls):
            raise TenfootError(f"{self.notation} would explode for ever.")

    @cached_property
    def is_plain(self) -> bool:
        return self == Pool(self.notation, self.count, self.sides, keep=self.count)

    @classmethod
    @lru_cache(maxsize=1024)
    def of(cls, count: int, sides: int) -> "Pool":
        return cls(f"{count}d{sides}", count, sides, keep=count)


@frozen
class Operation(Node):
    operator: str
    left: Node
    right: Node


class Arithmetic(Operation):
    """+, -, × or /."""


class Comparison(Operation):
    """=, !=, <, <=, >, >=, in or not in."""


class Logic(Operation):
    """and, or."""


@frozen
class Not(Node):
    claim: Node


@frozen
class Choice(Node):
    yes: Node
    test: Node
    no: Node


@frozen
class Provided(Node):
    """Something to do, only if the test holds."""

    deed: Node
    test: Node


@frozen
class Text(Node):
    value: str


@frozen
class Name(Node):
    name: str


@frozen
class Member(Node):
    of: Node
    name: str


@frozen
class Lookup(Node):
    of: Node
    at: Node


@frozen
class Call(Node):
    name: str
    arguments: tuple[Node, ...]


@frozen
class Items(Node):
    items: tuple[Node, ...]


def only_dice(node: Node) -> bool:
    """Whether this is notation: numbers, dice and arithmetic, and nothing else."""
    return all(isinstance(part, Number | Pool | Arithmetic) for part in node.walk())


class DividesByZero(TenfootError):
    pass


def _times(left: int, right: int) -> int:
    if abs(product := left * right) > MAX_NUMBER:
        raise TenfootError(f"{left:,} × {right:,} is past the largest number allowed, {MAX_NUMBER:,}.")
    return product


def _divided(left: int, right: int) -> int:
    if right == 0:
        raise DividesByZero("That divides by zero.")
    return left // right


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": _times,
    "/": _divided,
}
