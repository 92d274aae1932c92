"""Odds for several checks at once, over ranges of their inputs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

from tenfoot.engine.odds import Chances, odds
from tenfoot.errors import TenfootError
from tenfoot.formula.values import Value, shown
from tenfoot.frozen import frozen, frozen_unique
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.input_ranges import MAX_ROWS, values_of
from tenfoot.rulebook.checks.sheet_scores import Scores
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.fields import Field
from tenfoot.words import counted, match, spoken, unknown

MAX_GRID_STEPS = 1_000_000_000


@frozen_unique
class Contender:
    """A check to compare. Any inputs that its situation already has are its own, and are not varied.

    With `repeat`, it gives the chances of a run of tries in place of one.
    """

    label: str
    check: Check
    situation: Situation = field(default_factory=Situation)
    times: int | None = None
    repeat: Callable[[Check, Situation], Chances] | None = None

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.check)

    @cached_property
    def takes(self) -> dict[str, Field]:
        """The fields that can be given: the check's inputs and, for a single try with no character, sheet scores."""
        return self.check.inputs | ({} if self.situation.me or self.repeat else self.scores.fields)

    def giving(self, given: Mapping[str, Value]) -> Situation:
        if given.keys() <= self.check.inputs.keys():
            return self.situation.giving(given)
        return self.scores.giving(self.situation, given)


@frozen
class ComparisonRow:
    contender: Contender
    inputs: dict[str, Value]
    odds: Chances

    def as_json(self) -> dict[str, Any]:
        contender = self.contender
        names: dict[str, Any] = {"check": contender.check.address, "label": contender.label}
        names |= {"times": contender.times} if contender.times else {}
        return names | {"inputs": {**self.inputs, **contender.situation.given}} | self.odds.as_json()


@frozen
class Comparison:
    """The odds of each check for each combination of inputs. `ranges` are the inputs given more than one value."""

    contenders: list[Contender]
    ranges: dict[str, list[Value]]
    rows: list[ComparisonRow]

    def rows_of(self, contender: Contender) -> list[ComparisonRow]:
        return [row for row in self.rows if row.contender is contender]

    def fixed(self, *contenders: Contender) -> list[str]:
        """In words, what holds for every row of these checks, or of them all."""
        words = []
        for contender in contenders or self.contenders:
            situation, inputs = contender.situation, self.rows_of(contender)[0].inputs
            words += (
                [f"for {situation.me['name']}"]
                if situation.me and not contender.label.startswith(f"{situation.me['name']},")
                else []
            )
            words += [f"at least once in {counted(contender.times, 'try', 'tries')}"] if contender.times else []
            words += [f"against {situation.foe['name']}"] if situation.foe else []
            words += [
                f"{spoken(name)} {shown(value)}" for name, value in inputs.items() if not match(name, self.ranges)
            ]
        for edge in ("advantage", "disadvantage"):
            if all(
                getattr(each.situation, edge) and edge not in each.label.split()
                for each in contenders or self.contenders
            ):
                words.append(f"with {edge}")
        return list(dict.fromkeys(words))

    def caption(self, contender: Contender) -> str:
        return ", ".join([contender.label, *self.fixed(contender)])

    def as_json(self) -> dict[str, Any]:
        return {"rows": [row.as_json() for row in self.rows]}


def compare(contenders: Sequence[Contender], given: Mapping[str, object]) -> Comparison:
    """Works out each check's odds for every combination of the `given` values, which may be ranges or lists.

    A check ignores any input that only the other checks take.
    """
    for name in given:
        if not any(match(name, each.takes) for each in contenders):
            raise unknown("input", name, dict.fromkeys(n for each in contenders for n in each.takes))
    axes = [_axes(each, given) for each in contenders]
    ranges: dict[str, list[Value]] = {}
    for name in given:
        for own in axes:
            if (known := match(name, own)) and len(own[known]) > 1 and not match(name, ranges):
                ranges[known] = own[known]
    sizes = [prod(map(len, own.values())) for own in axes]
    if sum(sizes) > MAX_ROWS:
        raise TenfootError(f"{' by '.join(ranges)} makes {sum(sizes):,} rows. The limit is {MAX_ROWS:,}.")
    rows, steps = [], 0
    for contender, own, size in zip(contenders, axes, sizes, strict=True):
        for done, values in enumerate(product(*own.values()), 1):
            inputs = dict(zip(own, values, strict=True))
            chances = (contender.repeat or odds)(contender.check, contender.giving(inputs))
            steps += chances.steps
            if steps + chances.steps * (size - done) > MAX_GRID_STEPS:
                raise TenfootError(f"{contender.label} has too many dice for so many rows. Narrow the ranges.")
            rows.append(ComparisonRow(contender, inputs, chances))
    return Comparison(list(contenders), ranges, rows)


def _axes(contender: Contender, given: Mapping[str, object]) -> dict[str, list[Value]]:
    takes, own = contender.takes, contender.situation.given
    known = [(match(name, takes), value) for name, value in given.items()]
    return {name: values_of(takes[name], value) for name, value in known if name and name not in own}
