"""Looks for what compiling cannot find: rows that can never happen, and rolls that a table does not cover."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from math import prod

from tenfoot.dice.sources import Rolled
from tenfoot.dice.tree import Number, Text
from tenfoot.errors import TenfootError
from tenfoot.rules.books import Book
from tenfoot.rules.checks import Check, Memory, Outcome, Situation
from tenfoot.rules.examples import examples
from tenfoot.rules.faults import Faults, Place
from tenfoot.rules.fields import Field
from tenfoot.rules.formula import Formula
from tenfoot.rules.odds import odds
from tenfoot.rules.stack import Rules
from tenfoot.rules.values import LIST, NUMBER, YES_NO, Absent, Value

_CASES = 3000
_SETTINGS = 16
_STEPS = 30_000_000
_USUAL_NUMBERS = range(-5, 31)


def audit(rules: Rules, book: Book, faults: Faults) -> None:
    """Tries each of the book's checks across its inputs and settings. It samples them, so it proves nothing absent."""
    shown = list(examples(rules, [book], Faults()))
    variants: dict[tuple[tuple[str, Value], ...], Rules] = {(): rules}
    for check in rules.checks_of(book):
        own = [each.place for each in check.outcomes if each.place.file == book.place.file]
        unseen = set(own)
        trials = [(each.check, each.situation) for each in shown if each.check.name == check.name]
        settings = _settings(rules, check)
        for chosen in settings:
            variant = variants[chosen] = variants.get(chosen) or rules.with_settings(dict(chosen))
            trials += [(variant.check(check.name), case) for case in _situations(check, _CASES // len(settings))]
        if _reach(trials, unseen, faults) and not {"me", "foe"} & _row_uses(check):
            for place in own:
                if place in unseen and not _shared(rules, check, place):
                    faults.add(place, "This outcome can never happen: the dice or the rows above it rule it out.")


def _reach(trials: Iterable[tuple[Check, Situation]], unseen: set[Place], faults: Faults) -> bool:
    """Crosses off the rows that happen, and says whether every trial could be made."""
    steps = 0
    for check, situation in trials:
        plain = all(value == check.inputs[name].default for name, value in situation.given.items())
        try:
            chances = odds(check, situation)
        except TenfootError as error:
            # Far-fetched inputs may well run off a table. The usual ones must not.
            if "too many" in str(error):
                return False
            if plain and not (isinstance(error, Absent) and {"me", "foe"} & _row_uses(check)):
                faults.add(check.place, str(error).removeprefix(f"{check.place}: "))
                return False
            continue
        unseen -= {row.place for row, _ in chances.weights}
        steps += chances.steps
        if not unseen or steps > _STEPS:
            return not unseen
    return True


def _row_uses(check: Check) -> frozenset[str]:
    """What the rows read directly. Through `from`, an input can stand in for a creature."""
    formulas = [*check.lets.values(), *(outcome.when for outcome in check.outcomes)]
    return frozenset(getattr(node, "name", "") for each in formulas for node in each.tree.walk())


def _shared(rules: Rules, check: Check, place: Place) -> bool:
    """A row that other checks inherit need not happen in every one of them."""
    others: Iterator[Outcome] = (row for each in rules.checks.values() if each is not check for row in each.outcomes)
    return not str(place).startswith(f"{check.place}.") and any(row.place == place for row in others)


def _settings(rules: Rules, check: Check) -> list[tuple[tuple[str, Value], ...]]:
    formulas = _formulas(check)
    fields = [setting.field for setting in rules.settings_of(check).values()]
    choices = product(*([(each.name, value) for value in _values(each, formulas)] for each in fields))
    every = list(islice(choices, 5000))
    return [(), *every[:: len(every) // _SETTINGS + 1]] if fields else [()]


def _formulas(check: Check) -> list[Formula]:
    return [*check.lets.values(), *check.firsts.values(), *(outcome.when for outcome in check.outcomes)]


def _values(field: Field, formulas: list[Formula]) -> list[Value]:
    nodes = [node for each in formulas for node in each.tree.walk()]
    words = [node.value for node in nodes if isinstance(node, Text)]
    if field.kind.fits(YES_NO):
        return [False, True]
    if field.kind.fits(LIST):
        items = field.kind.choices or words
        return [(), tuple(items), *((item,) for item in items)]
    if field.choices or not field.kind.fits(NUMBER):
        return list(field.choices or ["", *words])
    edges = [node.value + step for node in nodes if isinstance(node, Number) for step in (-1, 0, 1)]
    low, high = field.ask.min, field.ask.max
    numbers = sorted({*_USUAL_NUMBERS, *edges, *(-edge for edge in edges), 50, 100, 1000, low or 0, high or 0})
    return [number for number in numbers if (low is None or number >= low) and (high is None or number <= high)]


def _situations(check: Check, most: int) -> Iterator[Situation]:
    """The defaults; then each input varied alone; then all of them together, at random."""
    inputs = {name: each for name, each in check.inputs.items() if not each.ask.optional or name in _row_uses(check)}
    values = {name: _values(each, _formulas(check)) for name, each in inputs.items()}
    usual = {
        name: values[name][len(values[name]) // 2] if each.default is None else each.default
        for name, each in inputs.items()
    }
    marks = tuple(node.value for each in _formulas(check) for node in each.tree.walk() if isinstance(node, Text))
    memories = [
        Memory(),
        *(
            [Memory(1, 1, usual | {"turn": 1}), Memory(9, 9, usual | {"turn": 1}), Memory(marks=marks)]
            if check.remembers
            else []
        ),
    ]
    yield from (Situation(usual, memory=memory) for memory in memories)
    yield from (Situation(usual | {name: value}) for name in values for value in values[name])
    dice = Rolled(0)
    for _ in range(min(most, 5 * prod(map(len, values.values())) * len(memories))):
        given = {name: among[dice.face(len(among)) - 1] for name, among in values.items()}
        yield Situation(given, memory=memories[dice.face(len(memories)) - 1])
