"""Exact distributions of notation. This is the one place that uses icepool."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import ceil, comb, factorial, log, prod
from typing import Any

from tenfoot.dice.tree import ARITHMETIC, Arithmetic, Node, Number, Pool
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen

MAX_WORK = 12_000_000
MAX_TOTALS = 100_000
# icepool recurses once a die to add dice up, and once a face to keep or drop them.
MAX_DICE_ADDED = 300
MAX_SIDES_KEPT = 200
_NEGLIGIBLE = 10**6  # explosions are followed until another is less likely than one in this


class TooManyWays(TenfootError):
    """Exact odds would take too long to work out."""


@frozen
class Distribution:
    """`weights` pairs each total (or tuple of faces) with the number of ways to roll it. `ways` is their sum.

    `work` estimates the steps taken to compute the distribution.
    """

    weights: tuple[tuple[Any, int], ...]
    ways: int
    work: int


def most_explosions(pool: Pool) -> int:
    weights = _face_weights(pool) if pool.rerolls else {0: pool.sides - 1, pool.sides: 1}
    return ceil(log(_NEGLIGIBLE, sum(weights.values()) / weights[pool.sides])) if pool.sides in weights else 0


@lru_cache(maxsize=256)
def distribution(notation: Node) -> Distribution:
    totals, work = _size(notation)
    if totals > MAX_TOTALS or work > MAX_WORK:
        raise TooManyWays("That is too many dice, or too many sides, for exact odds. 300d6 is about the limit.")
    weights = _weights(notation)
    return Distribution(tuple(sorted(weights.items())), sum(weights.values()), work)


@lru_cache(maxsize=32)
def handfuls(pool: Pool) -> Distribution:
    """Each way that plain dice can fall, with their faces from the lowest up."""
    if pool.count > MAX_DICE_ADDED or (count := comb(pool.count + pool.sides - 1, pool.count)) > MAX_TOTALS:
        raise TooManyWays(f"The faces of {pool.notation} can fall in too many ways for exact odds.")
    every = combinations_with_replacement(range(1, pool.sides + 1), pool.count)
    weights = ((faces, factorial(pool.count) // prod(map(factorial, Counter(faces).values()))) for faces in every)
    return Distribution(tuple(weights), pool.sides**pool.count, count * pool.count)


def _weights(notation: Node) -> dict[int, int]:
    if isinstance(notation, Number):
        return {notation.value: 1}
    if isinstance(notation, Pool):
        return _pool_weights(notation)
    assert isinstance(notation, Arithmetic)
    combine, rights = ARITHMETIC[notation.operator], _weights(notation.right).items()
    weights: Counter[int] = Counter()
    for left, left_ways in _weights(notation.left).items():
        for right, right_ways in rights:
            weights[combine(left, right)] += left_ways * right_ways
    return weights


def _pool_weights(pool: Pool) -> dict[int, int]:
    if pool.keep == 0:
        return {0: 1}
    if pool.count == 1 and pool.is_plain:
        return dict.fromkeys(range(1, pool.sides + 1), 1)

    import icepool

    die = icepool.Die(_face_weights(pool))
    if pool.explodes:
        die = die.explode([pool.sides], depth=most_explosions(pool))
    if pool.floor:
        die = die.map(lambda value: max(value, pool.floor))
    if (successes := pool.successes) is not None and pool.keep == pool.count:
        die = die.map(lambda value: int(value in successes))
    elif successes is not None:
        ordered = die.pool(pool.count)
        kept = (ordered.lowest if pool.lowest else ordered.highest)(pool.keep)
        return dict(kept.keep_outcomes([value for value in die if value in successes]).size().items())
    if pool.keep == pool.count:
        return dict((pool.count @ die).items())
    return dict((die.lowest if pool.lowest else die.highest)(pool.count, pool.keep).items())


def _face_weights(pool: Pool) -> dict[int, int]:
    faces, again = range(-1, 2) if pool.fate else range(1, pool.sides + 1), pool.rerolls
    if pool.once:
        return {face: len(again) + (0 if face in again else pool.sides) for face in faces}
    return {face: 1 for face in faces if face not in again}


def _size(notation: Node) -> tuple[int, int]:
    """Upper bounds on the number of totals, and on the steps needed to weigh them."""
    if isinstance(notation, Pool):
        faces = notation.sides * (most_explosions(notation) + 1 if notation.explodes else 1)
        totals = notation.keep * (faces - 1) + 1
        if notation.keep > MAX_DICE_ADDED or (faces > MAX_SIDES_KEPT and 1 < notation.keep < notation.count):
            return totals, MAX_WORK + 1
        if notation.keep == notation.count:
            return totals, (notation.count - 1) * totals * faces + faces
        return totals, totals * faces * notation.count * notation.keep // 2 + faces * notation.count**2
    if isinstance(notation, Arithmetic):
        (left, left_work), (right, right_work) = _size(notation.left), _size(notation.right)
        dense = notation.operator in "+-" and not any(map(_multiplies, notation.walk()))
        return left + right - 1 if dense else left * right, left_work + right_work + left * right
    return 1, 1


def _multiplies(node: Node) -> bool:
    return isinstance(node, Arithmetic) and node.operator not in "+-"
