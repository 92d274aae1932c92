"""Dice as a referee types them: rolled, or as exact odds."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tenfoot.dice.distribution import distribution, most_explosions
from tenfoot.dice.parser import parse
from tenfoot.dice.ranges import CHANCE, range_as_dice
from tenfoot.dice.sources import Dice, Throw, faces_of
from tenfoot.dice.tree import MAX_DICE, Arithmetic, Node, Number, Pool, only_dice
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.words import quoted

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_RANGE = re.compile(r"([0-9]{1,9})\s*[-–−]\s*([0-9]{1,9})")
_LABEL = re.compile(r"\[(?!\s*[dD][0-9%])\s*([^\W\d][^\[\]]*)\]")
# In a formula, dF has F sides and >= compares. These are the spellings that mean the same in both.
_FATE = re.compile(r"(?<!\w)([0-9]*)df", re.IGNORECASE)
_SUCCESSES = re.compile(r"(d[0-9%](?:(?:ro?|cs)[<>]?=?|[\w!])*+) ?([<>]=?|=) ?(?=[0-9])", re.IGNORECASE)


@frozen
class Roll:
    notation: str
    total: int
    throws: tuple[Throw, ...]
    working: str
    success: bool | None

    @property
    def dice(self) -> list[int]:
        return faces_of(self.throws)

    @property
    def explanation(self) -> str:
        total = "" if self.working == f"[{self.total}]" else f" = {self.total}"
        verdict = {None: "", True: ": success", False: ": failure"}[self.success]
        return f"{self.notation}: {self.working}{total}{verdict}"

    def as_json(self) -> dict[str, Any]:
        chance = {} if self.success is None else {"success": self.success}
        facts = {"notation": self.notation, "total": self.total, "dice": self.dice}
        return facts | chance | {"explanation": self.explanation}


@frozen
class Totals:
    """The exact chance of each total."""

    notation: str
    totals: dict[int, Fraction]
    mean: Fraction
    success: Fraction | None
    note: str | None

    def as_json(self) -> dict[str, Any]:
        totals = {str(total): str(chance) for total, chance in self.totals.items()}
        extras = {"success": self.success, "note": self.note}
        facts = {"notation": self.notation, "totals": totals, "mean": str(self.mean)}
        return facts | {name: str(value) for name, value in extras.items() if value is not None}


@frozen
class Notation:
    text: str
    tree: Node
    at_most: int | None = None

    @classmethod
    def read(cls, typed: str) -> "Notation":
        text = " ".join(typed.split())
        plain = _THOUSANDS.sub("", _LABEL.sub("", text)).strip().replace("≥", ">=").replace("≤", "<=")
        plain = _SUCCESSES.sub(r"\1cs\2", _FATE.sub(lambda dice: f"{dice[1] or 1}df", plain))
        if chance := CHANCE.fullmatch(plain):
            return cls(text, Pool.of(1, int(chance[2] or 100)), at_most=int(chance[1]))
        if (ends := _RANGE.fullmatch(plain)) and int(ends[1]) < int(ends[2]):
            plain = range_as_dice(int(ends[1]), int(ends[2]))
            text = f"{text} ({plain})"
        notation = cls(text, parse(plain))
        if not only_dice(notation.tree):
            raise TenfootError(f"{quoted(text)} is not dice. Try 3d6, 1d8+1, 4d6kh3, 2-8 or 2-in-6.")
        if not notation.pools and (ends := _RANGE.match(plain)) and 0 < int(ends[1]) < int(ends[2]):
            dice, rest = range_as_dice(int(ends[1]), int(ends[2])), plain[ends.end() :]
            raise TenfootError(f"Write ({dice}){rest} if {ends[0]} is a range, or ({ends[0]}){rest} to subtract.")
        if sum(pool.count for pool in notation.pools) > MAX_DICE:
            raise TenfootError(f"A roll can have at most {MAX_DICE:,} dice.")
        return notation

    @property
    def pools(self) -> list[Pool]:
        return [node for node in self.tree.walk() if isinstance(node, Pool)]

    @property
    def labels(self) -> list[str]:
        return [each.strip() for each in _LABEL.findall(self.text)]

    def roll(self, dice: Dice) -> Roll:
        assert dice.throws is not None
        start = len(dice.throws)
        total = dice.total(self.tree)
        throws = tuple(dice.throws[start:])
        success = None if self.at_most is None else total <= self.at_most
        return Roll(self.text, total, throws, _working(self.tree, iter(throws)), success)

    def odds(self) -> Totals:
        spread = distribution(self.tree)
        totals = {total: Fraction(weight, spread.ways) for total, weight in spread.weights}
        mean = Fraction(sum(total * weight for total, weight in spread.weights), spread.ways)
        success = None
        if self.at_most is not None:
            success = Fraction(sum(ways for total, ways in spread.weights if total <= self.at_most), spread.ways)
        stops = {
            f"These odds stop after a d{pool.sides} has exploded {most_explosions(pool)} times."
            for pool in self.pools
            if pool.explodes
        }
        return Totals(self.text, totals, mean, success, " ".join(sorted(stops)) or None)


def needs_brackets(part: Node, within: Arithmetic, *, on_right: bool) -> bool:
    if not isinstance(part, Arithmetic):
        return False
    if part.operator in "+-":
        return within.operator in "×/" or (on_right and within.operator == "-")
    return on_right and within.operator in "×/"


def _working(node: Node, throws: Iterator[Throw]) -> str:
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Arithmetic):
        left, right = _working(node.left, throws), _working(node.right, throws)
        left = f"({left})" if needs_brackets(node.left, node, on_right=False) else left
        right = f"({right})" if needs_brackets(node.right, node, on_right=True) else right
        return f"{left} {node.operator} {right}"
    return f"[{next(throws)}]"
