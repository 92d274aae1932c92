"""A rulebook's examples, which check the rules that they stand beside."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from tenfoot.dice.sources import Entered, read_faces
from tenfoot.errors import TenfootError
from tenfoot.rules.addresses import own_choices
from tenfoot.rules.books import Book
from tenfoot.rules.checks import Check, Situation
from tenfoot.rules.faults import Faults, Place, Written
from tenfoot.rules.grids import Grid
from tenfoot.rules.odds import odds
from tenfoot.rules.results import resolve
from tenfoot.rules.stack import Rules
from tenfoot.words import key, match, quoted

_COLUMNS = ("given", "dice", "result", "grade", "odds")


@dataclass(frozen=True)
class Example:
    check: Check
    situation: Situation
    row: dict[str, Written]

    @property
    def place(self) -> Place:
        return self.row["given"].place


def examples(rules: Rules, books: Iterable[Book], faults: Faults) -> Iterator[Example]:
    """The examples of these books' checks. `given` holds inputs, settings, and the word advantage or disadvantage."""
    own = list(books)
    for check in rules.checks.values():
        if check.examples and any(check.book is book for book in own):
            rows = []
            with faults.at(check.place / "examples"):
                rows = list(Grid.read(check.examples).records(check.place / "examples", _COLUMNS, needs=[]))
            for row in rows:
                example = None
                with faults.at(row["given"].place):
                    example = _example(rules, check, row)
                if example:
                    yield example


def _example(rules: Rules, check: Check, row: dict[str, Written]) -> Example:
    words = [word.strip() for word in row["given"].text.split(",") if key(word)]
    return Example(*own_choices(rules, check.name, words, Situation()), row)


def run_examples(rules: Rules, books: Iterable[Book], faults: Faults) -> int:
    """Notes each example that fails, and says how many there are."""
    count = 0
    for example in examples(rules, books, faults):
        count += 1
        with faults.at(example.place):
            _run(example)
    return count


def _run(example: Example) -> None:
    faces, result, grade, chance = (example.row[column].text for column in _COLUMNS[1:])
    if not (result or grade or chance):
        raise TenfootError("An example needs a result, a grade or odds to compare with.")
    if chance and not faces:
        chances = odds(example.check, example.situation)
        among = chances.results if result else chances.grades
        got = among.get(match(result or grade, among) or "", Fraction()) if result or grade else chances.success
        if got != _fraction(chance):
            raise TenfootError(f"The example expects odds of {chance}, but they are {got}.")
        return
    if chance:
        raise TenfootError("An example gives dice or odds, not both.")
    dice = Entered(read_faces(faces))
    made = resolve(example.check, example.situation, dice)
    dice.finish()
    for wanted, actual in [(result, made.result), (grade, made.grade or "")]:
        if wanted and key(wanted) != key(actual):
            raise TenfootError(f"The example expects {wanted}, but the rules give {actual}. {made.explanation}")


def _fraction(text: str) -> Fraction:
    if found := re.fullmatch(r"([0-9]{1,30}(?:\.[0-9]{1,9})?) ?(?:(%)|(?:/|-in-| in ) ?([1-9][0-9]{0,30}))?", text):
        return Fraction(found[1]) / (100 if found[2] else int(found[3] or 1))
    raise TenfootError(f"Odds are written like 1/3, 2-in-6 or 35%, not {quoted(text)}.")
