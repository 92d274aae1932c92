"""Ranges and chances as old books print them: 2-8 is 2d4, and 2-in-6 and 25% are chances."""

import re
from dataclasses import replace

from tenfoot.dice.parser import parse
from tenfoot.dice.tree import Arithmetic, Node, Number

CHANCE = re.compile(r"([0-9]{1,9})(?:[-–\s]*in[-–\s]*([0-9]{1,9})|\s*%)", re.IGNORECASE)
_BARE = re.compile(r"\s*([0-9]{1,6})[-–−]([0-9]{1,6})\s*")
_USUAL_DICE = (3, 4, 6, 8, 10, 12, 20, 100)


def range_as_dice(low: int, high: int) -> str:
    """The notation for `low` to `high`, where `low` is the smaller."""
    if low > 0 and high % low == 0 and high // low in _USUAL_DICE:
        return f"{low}d{high // low}"
    span = high - low
    fits = [(span // (sides - 1), sides) for sides in _USUAL_DICE if span % (sides - 1) == 0]
    count, sides = min((fit for fit in fits if fit[0] <= low), default=(1, span + 1))
    return f"{count}d{sides}{low - count:+}" if low != count else f"{count}d{sides}"


def bare_range(text: str) -> Node | None:
    ends = _BARE.fullmatch(text)
    return parse(range_as_dice(int(ends[1]), int(ends[2]))) if ends and int(ends[1]) < int(ends[2]) else None


def as_amount(node: Node) -> Node:
    """Rewrites a leading subtraction such as 1-8 as the dice for that range, since nobody writes 1-8 to mean -7."""
    match node:
        case Arithmetic("-", Number(low), Number(high)) if 0 < low < high:
            return parse(range_as_dice(low, high))
        case Arithmetic():
            return replace(node, left=as_amount(node.left))
    return node


def parse_amount(text: str) -> Node:
    return bare_range(text) or as_amount(parse(text))
