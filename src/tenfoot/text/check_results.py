"""What came of a check, and why."""

from dataclasses import asdict
from typing import Any

from tenfoot.dice.sources import Dice, Throw, faces_of
from tenfoot.dice.tree import Pool
from tenfoot.engine.rolling_checks import Attempt, MadeCheck, attempt, roll_check
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NO_DICE, Scope, Unrolled, Value, scope_of
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import FALLS_BACK_ON, SUCCESSES, Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.source.schema import Grade
from tenfoot.text.working import reason, working
from tenfoot.words import capital, spoken

MAX_FACES_DRAWN = 20


@frozen
class Result:
    """A check's result, ready to show. If one small die settles the check, `faces` has the grade for each face."""

    check: str
    title: str
    grade: Grade | None
    result: str
    dice: list[int]
    roll: int | None
    rolls: list[str]
    working: list[str]
    says: str
    inputs: dict[str, Value]
    values: dict[str, Value]
    faces: list[Grade | None] | None = None
    mark: str = ""

    @property
    def succeeded(self) -> bool:
        return self.grade in SUCCESSES

    @property
    def verdict(self) -> str:
        if self.grade is None or self.grade == self.result.casefold():
            return capital(self.result)
        return f"{capital(self.grade)}: {self.result}"

    @property
    def explanation(self) -> str:
        steps = [*self.rolls, *self.working, self.verdict]
        return " ".join([*(f"{step.rstrip('.')}." for step in steps), self.says]).strip()

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"verdict": self.verdict, "explanation": self.explanation}


def resolve(check: Check, situation: Situation, dice: Dice) -> Result:
    """Rolls a check outside any campaign, so with no effects, and explains the result."""
    dice.purpose = f"{situation.me['name']}'s {spoken(check.name)}" if situation.me else spoken(check.name)
    return explain(roll_check(check, situation, dice))


def explain(made: MadeCheck, *, in_fight: bool = False, followed_up: bool = False) -> Result:
    """Words a check that was rolled.

    `in_fight` leaves out what the grade means, which the fight reports itself. `followed_up` leaves out the `say` of a
    row with actions, which is said when they are carried out.
    """
    check, kept, opened, throws = made.check, made.kept, made.opened, made.dice.throws
    assert throws is not None
    start, after_opening, after_attempts = made.thrown
    keeping = _keeping(made.attempts, kept, made.lean) if made.lean else ""
    own = "" if followed_up and kept.outcome.deeds else kept.outcome.say(kept.scope)
    says = _says(check, kept, own, rolled=len(throws) > start, in_fight=in_fight)
    if len(throws) == start:
        made.dice.none_wanted = says
    rolls = [f"{capital(spoken(name))}: {opened[name]}" for name in check.firsts if name in opened]
    rolls += _thrown(throws[after_opening:after_attempts], keeping) + _thrown(throws[after_attempts:])
    values = {name: value for name, value in kept.scope.items() if isinstance(value, int | str)}
    return Result(
        check=check.address,
        title=check.title,
        grade=kept.outcome.grade,
        result=kept.result,
        dice=faces_of(throws[start:]),
        roll=kept.scope.get("roll"),
        rolls=rolls,
        working=working(check, made.situation, kept),
        says=says,
        inputs=made.inputs,
        values={name: value for name, value in values.items() if name in check.lets or name in check.firsts},
        faces=_faces(check, opened) if "roll" in kept.scope else None,
        mark=kept.outcome.mark,
    )


def _says(check: Check, kept: Attempt, own: str, *, rolled: bool, in_fight: bool) -> str:
    outcome, scope = kept.outcome, kept.scope
    ordinary = FALLS_BACK_ON.get(outcome.grade or "", "")
    means = check.means.get(outcome.grade or "") or check.means.get(ordinary)
    sentences = [own or reason(check, kept)]
    for more in (None if in_fight else means, check.note):
        if more and outcome.grade != "barred" and (rolled or not more.footprint.throws_dice):
            sentences.append(more(scope))
    return " ".join(capital(sentence) for sentence in sentences if sentence)


def _keeping(made: list[Attempt], kept: Attempt, lean: int) -> str:
    which = kept.scope.get("roll", "the first" if kept is made[0] else "the second")
    return f", with {'advantage' if lean > 0 else 'disadvantage'}, keeping {which}"


def _thrown(throws: list[Throw], keeping: str = "") -> list[str]:
    if not throws:
        return []
    shown = [f"{each}" if len(each.dice) == 1 else f"[{each}] = {each.total}" for each in throws]
    if len({each.notation for each in throws}) == 1:
        line = f"{throws[0].notation}: {' and '.join(shown)}"
    else:
        line = ", ".join(f"{each.notation}: {faces}" for each, faces in zip(throws, shown, strict=True))
    return [line + keeping]


def _faces(check: Check, opened: Scope) -> list[Grade | None] | None:
    die = check.lets["roll"].tree if opened.formulas["roll"] is check.runs["roll"] else None
    if not (isinstance(die, Pool) and die.count == 1 and die.sides <= MAX_FACES_DRAWN and die.is_plain):
        return None
    try:
        showing = (scope_of(opened | {"roll": face}, NO_DICE, opened.formulas) for face in range(1, die.sides + 1))
        return [attempt(check, scope, NO_DICE).outcome.grade for scope in showing]
    except (Unrolled, TenfootError):
        return None
