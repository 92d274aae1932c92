"""Every bundled check's working accounts for its result."""

from itertools import product

import pytest

from tenfoot.dice.sources import Rolled
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NUMBER
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import bundled, bundled_names
from tenfoot.text.check_results import resolve

BOOKS = [name for name in bundled_names() if bundled(name).contents.check]
SCORES = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]


def situations(rules, check):
    """Ways to make the check that differ in one input, or in who makes it."""
    numbers = {name: each for name, each in check.inputs.items() if each.kind.fits(NUMBER) and not each.choices}
    needed = {name: each.nearest_allowed(10) for name, each in numbers.items() if each.required}
    for name, value in product(numbers, (-2, 0, 1, 3, 9, 14)):
        yield Situation(needed | {name: numbers[name].nearest_allowed(value)})
    for name, field in check.inputs.items():
        yield from (Situation(needed | {name: each}) for each in field.choices[:8])
    for score, level, kind in product((3, 10, 18), (1, 7), ("cleric", "thief", "elf")):
        sheet = {"name": "Ann", "level": level, "class": kind} | dict.fromkeys(SCORES, score)
        yield Situation({n: v for n, v in needed.items() if n not in check.froms}, rules.sheets.profile(sheet))


@pytest.mark.parametrize("book", BOOKS)
def test_the_same_dice_and_working_never_give_two_results(book):
    rules, made = Rules.load(book), 0
    for name in (each for each in bundled(book).contents.check if each in rules.checks):
        check, results = rules.check(name), {}
        for situation, seed in product(situations(rules, check), range(4)):
            try:
                result = resolve(check, situation, Rolled(seed))
            except TenfootError:
                continue
            made += 1
            shown = (*result.rolls, *result.working, result.says)
            assert results.setdefault(shown, result.verdict) == result.verdict, f"{name}: {result.explanation}"
    assert made
