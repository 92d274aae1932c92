"""Rolls a check: the first outcome row that matches wins, and advantage keeps the better of two attempts."""

from dataclasses import dataclass

from tenfoot.dice.sources import Dice
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Scope, Value, scope_of
from tenfoot.rulebook.checks.check import ADVANTAGE, DISADVANTAGE, Check, Outcome
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.words import spoken

_WORTH = {"barred": -1, "fumble": 0, "failure": 1, None: 2, "success": 3, "critical": 4}


@dataclass(slots=True)
class Attempt:
    outcome: Outcome
    result: str
    rank: tuple[int, int]
    scope: Scope


@dataclass(slots=True)
class MadeCheck:
    """A rolled check, with its attempts and the one that was kept.

    `before` and `opened` are its values before and after the `first` dice. `lean` is 1 for advantage and -1 for
    disadvantage. `thrown` marks three positions in `dice.throws`: the start, after the `first` dice, and the end.
    """

    check: Check
    situation: Situation
    dice: Dice
    before: Scope
    opened: Scope
    attempts: list[Attempt]
    kept: Attempt
    lean: int
    thrown: tuple[int, int, int]

    @property
    def inputs(self) -> dict[str, Value]:
        return {name: self.before[name] for name in self.check.inputs if name in self.before}


def lean_of(check: Check, situation: Situation, scope: Scope) -> int:
    """1 for advantage, -1 for disadvantage, and 0 for neither or both."""
    modified = [modifier.part for modifier in check.modifiers(situation)]
    up = situation.advantage or ADVANTAGE in modified or bool(check.advantage and check.advantage.run(scope))
    down = (
        situation.disadvantage or DISADVANTAGE in modified or bool(check.disadvantage and check.disadvantage.run(scope))
    )
    return up - down


def barring_row(check: Check, scope: Scope) -> Outcome | None:
    """The row that forbids the try, if there is one."""
    for outcome in check.outcomes:
        if outcome.when.rolls:
            break
        if outcome.when.run(scope):
            return outcome if outcome.grade == "barred" else None
    return None


def roll_firsts(check: Check, before: Scope, dice: Dice) -> Scope:
    """Throws the dice that come first. Advantage does not throw them again."""
    if not check.firsts or barring_row(check, before):
        return before
    scope, tester = scope_of(before, dice, before.formulas), (dice.purpose, dice.roller)
    for name in check.firsts:
        dice.purpose, dice.roller = spoken(name) + (f" ({before['foe']['name']})" if "foe" in before else ""), None
        scope[name]
    dice.purpose, dice.roller = tester
    return scope


def attempt(check: Check, before: Scope, dice: Dice) -> Attempt:
    scope = Scope(before)
    scope.dice, scope.formulas = dice, before.formulas
    for fits, outcome, result in check.rows:
        if fits(scope):
            result = result or outcome.result(scope)
            roll = scope.get("roll")
            if roll is None:
                roll = (
                    scope["roll"] if outcome.footprint.reads("roll") and not outcome.when.footprint.reads("roll") else 0
                )
            return Attempt(outcome, result, (_WORTH[outcome.grade], -roll if check.prefers_low else roll), scope)
    raise TenfootError(f"{check.place}: No row of outcomes covers a roll of {scope.get('roll')} here.")


def roll_check(check: Check, situation: Situation, dice: Dice) -> MadeCheck:
    """Rolls a check, and changes nothing."""
    throws, before = dice.throws if dice.throws is not None else [], check.scope(situation)
    start = len(throws)
    opened = roll_firsts(check, before, dice)
    after_opening, thrown = len(throws), dice.thrown
    made = [attempt(check, opened, dice)]
    if lean := lean_of(check, situation, opened) if dice.thrown > thrown else 0:
        made.append(attempt(check, opened, dice))
    kept = (min if lean < 0 else max)(made, key=lambda each: each.rank)
    return MadeCheck(check, situation, dice, before, opened, made, kept, lean, (start, after_opening, len(throws)))
