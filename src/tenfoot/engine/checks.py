"""The heart of a check: the first row that matches wins, and advantage keeps the better of two attempts."""

from dataclasses import dataclass

from tenfoot.dice.sources import Dice
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Scope, scope_of
from tenfoot.rulebook.checks import Check, Outcome, Situation
from tenfoot.words import spoken

_WORTH = {"barred": -1, "fumble": 0, "failure": 1, None: 2, "success": 3, "critical": 4}


@dataclass(slots=True)
class Attempt:
    outcome: Outcome
    result: str
    rank: tuple[int, int]
    scope: Scope


def edge(check: Check, situation: Situation, scope: Scope) -> int:
    """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
    up = situation.advantage or bool(check.advantage and check.advantage.run(scope))
    down = situation.disadvantage or bool(check.disadvantage and check.disadvantage.run(scope))
    return up - down


def bar(check: Check, scope: Scope) -> Outcome | None:
    """The row that forbids the try, if there is one."""
    for outcome in check.outcomes:
        if outcome.when.rolls:
            break
        if outcome.when.run(scope):
            return outcome if outcome.grade == "barred" else None
    return None


def opening(check: Check, before: Scope, dice: Dice) -> Scope:
    """Throws the dice that come first. Advantage does not throw them again."""
    if not check.firsts or bar(check, before):
        return before
    scope, tester = scope_of(before, dice, check.runs), (dice.purpose, dice.roller)
    for name in check.firsts:
        dice.roller = before["foe"]["name"] if "foe" in before else None
        dice.purpose = spoken(name) + (f" ({dice.roller})" if dice.roller else "")
        scope[name]
    dice.purpose, dice.roller = tester
    return scope


def attempt(check: Check, before: Scope, dice: Dice) -> Attempt:
    scope = Scope(before)
    scope.dice, scope.formulas = dice, check.runs
    for outcome in check.outcomes:
        if outcome.when.run(scope):
            result = outcome.result(scope)
            roll = scope.get("roll")
            if roll is None:
                roll = scope["roll"] if "roll" in outcome.uses - outcome.when.uses else 0
            return Attempt(outcome, result, (_WORTH[outcome.grade], -roll if check.prefers_low else roll), scope)
    raise TenfootError(f"{check.place}: No row of outcomes covers a roll of {scope.get('roll')} here.")


def attempts(check: Check, situation: Situation, opened: Scope, dice: Dice) -> tuple[list[Attempt], Attempt]:
    """Every attempt made, and the one that is kept."""
    thrown = dice.thrown
    first = attempt(check, opened, dice)
    lean = edge(check, situation, opened) if dice.thrown > thrown else 0
    if not lean:
        return [first], first
    second = attempt(check, opened, dice)
    return [first, second], (max if lean > 0 else min)(first, second, key=lambda each: each.rank)


def settle(check: Check, situation: Situation, dice: Dice) -> Attempt:
    """The kept attempt, with no account of how it came about."""
    return attempts(check, situation, opening(check, check.scope(situation), dice), dice)[1]
