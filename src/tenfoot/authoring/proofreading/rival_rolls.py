"""Checks that name one roll in their table's heading, and another elsewhere."""

from collections.abc import Iterator
from dataclasses import replace

from tenfoot.dice import tree
from tenfoot.dice.parser import parse
from tenfoot.formula.faults import Place
from tenfoot.rulebook.checks.outcomes import dice_in_heading
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book
from tenfoot.words import key, match


def rival_rolls(rules: Rules, book: Book) -> Iterator[tuple[Place, str]]:
    """Says which is rolled. The `roll` wins over the heading, and the heading over a `let.roll`."""
    names = {key(check.name): [*check.inputs, *check.lets] for check in rules.checks_of(book)}
    for name, section in book.contents.check.items():
        let_roll = section.let.get(match("roll", section.let) or "")
        if not (section.outcomes and (section.roll or let_roll)):
            continue
        if heading := dice_in_heading(section.outcomes, names.get(key(name), [*section.ask, *section.let])):
            rolled, ignored = (section.roll, heading) if section.roll else (heading, str(let_roll))
            if not _terms(ignored) <= _terms(rolled):
                says = f"This check names two rolls. It rolls {rolled}, and not {ignored}. Take out the wrong one."
                yield book.place / "check" / name / "outcomes", says


def _terms(roll: str) -> set[tree.Node]:
    """Its dice, numbers and names, however they are spelt. A heading of 2d6 is part of a roll of 2d6 + bonus."""
    parts = (each for each in parse(roll).walk() if isinstance(each, tree.Pool | tree.Number | tree.Name))
    return {replace(each, notation="") if isinstance(each, tree.Pool) else each for each in parts}
