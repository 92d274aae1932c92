"""A rulebook's examples, which check the rules that they stand beside."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from tenfoot.check_addresses import EDGES, own_choices
from tenfoot.dice.answers import entered, read_faces
from tenfoot.engine.odds import odds
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Faults, Place, Written
from tenfoot.formula.grids import Grid
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book
from tenfoot.text.check_results import resolve
from tenfoot.words import key, listed, match, nearest, percent, quoted

MAX_STEPS = 200_000_000

STEPS_TO_COMPILE = 200_000
_COLUMNS = ("given", "dice", "result", "grade", "odds")


@frozen
class Example:
    check: Check
    situation: Situation
    row: dict[str, Written]

    @property
    def place(self) -> Place:
        return self.row["given"].place


def examples(rules: Rules, books: Iterable[Book], faults: Faults) -> Iterator[Example]:
    """The examples of these books' checks. `given` holds inputs, settings, and the word advantage or disadvantage."""
    for check in (check for book in books for check in rules.sound_checks_of(book)):
        if check.examples:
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
    words: list[str] = []
    for word in filter(key, map(str.strip, row["given"].text.split(","))):
        # A list has commas of its own, as in gear = rope, lamp.
        if words and "=" in words[-1] and "=" not in word and not nearest(word, EDGES, 0.8):
            words[-1] += f",{word}"
        else:
            words.append(word)
    return Example(*own_choices(rules, check.name, words, Situation())[1:], row)


def run_examples(rules: Rules, books: Iterable[Book], faults: Faults) -> int:
    """Runs the books' examples, adds a fault for each that fails, and returns how many were run."""
    count = 0
    steps = 0
    for example in examples(rules, books, faults):
        count += 1
        with faults.at(example.place):
            steps += _run(example) + (STEPS_TO_COMPILE if example.check is not rules.checks[example.check.name] else 0)
        if steps > MAX_STEPS:
            faults.add(example.place, "The examples take too long to run. Leave out some of those with many dice.")
            break
    return count


def _run(example: Example) -> int:
    """Raises if the rules disagree with the example. Returns the steps of work done, which count towards a limit."""
    faces, result, grade, chance = (example.row[column].text for column in _COLUMNS[1:])
    if not (result or grade or chance):
        raise TenfootError("An example needs a result, a grade or odds to compare with.")
    if chance and not faces:
        chances = odds(example.check, example.situation)
        among = chances.results if result else chances.grades
        got = among.get(match(result or grade, among) or "", Fraction()) if result or grade else chances.success
        if not _agree(got, chance):
            hint = "" if got or not (result or grade) else f" The rules can give {listed(list(among)[:12], 'or')}."
            raise TenfootError(f"The example expects odds of {chance}, but they are {got} ({percent(got)}).{hint}")
        return chances.steps
    if chance:
        raise TenfootError("An example gives dice or odds, not both.")
    dice = entered(read_faces(faces))
    made = resolve(example.check, example.situation, dice)
    dice.finish()
    for wanted, actual in [(result, made.result), (grade, made.grade or "")]:
        if wanted and key(wanted) != key(actual):
            raise TenfootError(f"The example expects {wanted}, but the rules give {actual}. {made.explanation}")
    return example.check.size


def _agree(got: Fraction, expected: str) -> bool:
    """Whether the chance is the one expected. A percentage is compared only to as many places as are written."""
    wanted = _fraction(expected)
    if not expected.endswith("%") or wanted in (0, 1):
        return got == wanted
    places = len(expected.rstrip("% ").partition(".")[2])
    return abs(got - wanted) <= Fraction(1, 200 * 10**places)


def _fraction(text: str) -> Fraction:
    if found := re.fullmatch(r"([0-9]{1,30}(?:\.[0-9]{1,9})?) ?(?:(%)|(?:/|-in-| in ) ?([1-9][0-9]{0,30}))?", text):
        return Fraction(found[1]) / (100 if found[2] else int(found[3] or 1))
    raise TenfootError(f"Odds are written like 1/3, 2-in-6 or 35%, not {quoted(text)}.")
