"""Makes a check, and says what happened and why."""

from dataclasses import asdict, dataclass
from typing import Any

from tenfoot.dice.sources import Dice, Throw, faces_of
from tenfoot.dice.tree import Pool
from tenfoot.engine.checks import Attempt, attempt, attempts, edge, opening
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import DICE
from tenfoot.formula.values import NO_DICE, Scope, Unrolled, Value, scope_of
from tenfoot.rulebook.checks import SUCCESSES, Check, Situation
from tenfoot.rulebook.schema import Grade
from tenfoot.text.working import reason, working
from tenfoot.words import capital, spoken

MAX_FACES_DRAWN = 20


@dataclass(frozen=True)
class Result:
    """`faces` is the grade that each face would have had, when one small die settles the check."""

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


def resolve(check: Check, situation: Situation, dice: Dice, *, called: str = "", in_fight: bool = False) -> Result:
    """`called` names the check when a real die is asked for. A fight says for itself what a result means."""
    throws = dice.throws
    assert throws is not None
    before = check.scope(situation)
    me = situation.me
    dice.roller = me["name"] if me and me["side"] == "party" else None
    dice.purpose = f"{me['name']}'s {called or spoken(check.name)}" if me else spoken(check.name)
    start = len(throws)
    opened = opening(check, before, dice)
    after_opening = len(throws)
    made, kept = attempts(check, situation, opened, dice)
    after_attempts = len(throws)
    keeping = _keeping(made, kept, edge(check, situation, opened)) if len(made) > 1 else ""
    says = _says(check, kept, rolled=len(throws) > start, in_fight=in_fight)
    if len(throws) == start:
        dice.none_wanted = says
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
        working=working(check, situation, kept),
        says=says,
        inputs={name: before[name] for name in check.inputs if name in before},
        values={name: value for name, value in values.items() if name in check.lets or name in check.firsts},
        faces=_faces(check, opened) if "roll" in kept.scope else None,
        mark=kept.outcome.mark,
    )


def _says(check: Check, kept: Attempt, *, rolled: bool, in_fight: bool) -> str:
    outcome, scope = kept.outcome, kept.scope
    ordinary = {"critical": "success", "fumble": "failure"}.get(outcome.grade or "", "")
    means = check.means.get(outcome.grade or "") or check.means.get(ordinary)
    sentences = [outcome.say(scope) or reason(check, kept)]
    for more in (None if in_fight else means, check.note):
        if more and outcome.grade != "barred" and (rolled or DICE not in more.uses):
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
    die = check.lets["roll"].tree
    if not (isinstance(die, Pool) and die.count == 1 and die.sides <= MAX_FACES_DRAWN and not die.explodes):
        return None
    try:
        showing = (scope_of(opened | {"roll": face}, NO_DICE) for face in range(1, die.sides + 1))
        return [attempt(check, scope, NO_DICE).outcome.grade for scope in showing]
    except (Unrolled, TenfootError):
        return None
