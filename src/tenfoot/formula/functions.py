"""The functions that any formula may call."""

import re
from collections.abc import Callable

from tenfoot.dice.parser import parse
from tenfoot.dice.tree import Pool
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import DICE, Formula, Function
from tenfoot.formula.values import ANYTHING, LIST, NUMBER, TEXT, YES_NO, Absent, Run, Scope
from tenfoot.words import choose

_DICE_IN_TEXT = re.compile(r"\b[0-9]*d[0-9]+(?: ?[-+x×*] ?[0-9]+\b)?\b")


def _extreme(pick: Callable[..., int]) -> Function:
    def build(*numbers: Formula) -> Run:
        runs = [number.run for number in numbers]
        return lambda scope: pick([run(scope) for run in runs])

    return Function((NUMBER, NUMBER), NUMBER, build, repeats=True)


def _has(value: Formula) -> Run:
    def has(scope: Scope) -> bool:
        try:
            value.run(scope)
        except Absent:
            return False
        return True

    return has


def _dice(count: Formula, sides: Formula) -> Run:
    return lambda scope: scope.dice.total(Pool.of(count.run(scope), sides.run(scope)))


def _shift(choice: Formula, steps: Formula) -> Run:
    ladder = choice.kind.choices
    if not ladder:
        raise TenfootError("shift moves along a list of choices, and this has none.")

    def shift(scope: Scope) -> str:
        rung: int = ladder.index(choose("choice", choice.run(scope), ladder)) + steps.run(scope)
        return ladder[min(max(rung, 0), len(ladder) - 1)]

    return shift


def _rolled(text: Formula) -> Run:
    return lambda scope: _DICE_IN_TEXT.sub(lambda dice: str(scope.dice.total(parse(dice[0]))), text.run(scope))


FUNCTIONS = {
    "min": _extreme(min),
    "max": _extreme(max),
    "abs": Function((NUMBER,), NUMBER, lambda number: lambda scope: abs(number.run(scope))),
    "count": Function((LIST,), NUMBER, lambda items: lambda scope: len(items.run(scope))),
    "has": Function((ANYTHING,), YES_NO, _has),
    "dice": Function((NUMBER, NUMBER), NUMBER, _dice, uses=(DICE,)),
    "shift": Function((TEXT, NUMBER), lambda choice, steps: choice.kind, _shift),
    "rolled": Function((TEXT,), TEXT, _rolled, uses=(DICE,)),
}
