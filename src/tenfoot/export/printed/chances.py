"""The tables of chances on a printed sheet. Unless a check says what to run over, its inputs suggest it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from math import ceil

from tenfoot.dice.distribution import TooManyWays
from tenfoot.dice.sources import Highest
from tenfoot.dice.tree import Arithmetic, Member, only_dice
from tenfoot.engine.odds import Odds, odds
from tenfoot.errors import TenfootError
from tenfoot.export.document import Table
from tenfoot.formula.values import NUMBER, YES_NO, Value, shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.input_ranges import MAX_PRINTED
from tenfoot.rulebook.checks.sheet_scores import Scores, rolled_range
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.fields import Field
from tenfoot.text.checks import PlainCheck
from tenfoot.words import capital, key, listed, percent, spoken

# A sheet goes without further chances rather than keep anyone waiting.
MAX_STEPS = 100_000_000
_MOST_DOWN = 8
_MOST_RESULTS = 24
_UNKNOWN = "–"

Given = dict[str, Value]
OddsWith = Callable[[Given], Odds | None]


@frozen
class _Grid:
    """Each row has a label, then a chance for each value of the input that runs across."""

    caption: str
    across: str
    values: list[Value]
    rows: list[list[str]]

    def as_table(self) -> Table:
        labels, *columns = (list(column) for column in zip(*self.rows, strict=True))
        merged = _merged(self.values, columns)
        rows = [[label, *(cells[place] for _, cells in merged)] for place, label in enumerate(labels)]
        return Table([capital(spoken(self.across)), *(label for label, _ in merged)], rows, self.caption)


class PrintedChances:
    """Works out the chances for one sheet, until it has spent `MAX_STEPS` on them."""

    def __init__(self) -> None:
        self._steps = 0

    def odds(self, check: Check, situation: Situation) -> Odds | None:
        """None where the rules have no answer, as past the end of a table."""
        if self._steps > MAX_STEPS:
            return None
        try:
            chances = odds(check, situation)
        except TenfootError as error:
            self._steps += MAX_STEPS // 4 if isinstance(error, TooManyWays) else 0
            return None
        self._steps += chances.steps
        return chances

    def tables(self, family: Sequence[PlainCheck]) -> list[tuple[str, Table]]:
        """For checks that share a rule: one table with a row for each, or else each table that differs."""
        alike: dict[str, list[PlainCheck]] = {}
        grids = {}
        for plain in family:
            if grid := self._grid(plain):
                alike.setdefault(repr(grid), []).append(plain)
                grids[repr(grid)] = grid
        titles = {each: listed(plain.check.title for plain in members) for each, members in alike.items()}
        shapes = {repr(replace(grid, rows=[])) for grid in grids.values()}
        if len(grids) > 1 and len(shapes) == 1 and all(len(grid.rows) == 1 for grid in grids.values()):
            rows = [[titles[each], *grid.rows[0][1:]] for each, grid in grids.items()]
            return [("Chances", replace(next(iter(grids.values())), rows=rows).as_table())]
        usual = next((each for each, members in alike.items() if len(members) * 2 > len(family)), None)
        # Beside a table that serves most of them, an odd one out has its own only if it asks for one.
        odd = [each for each in grids if each != usual and (not usual or alike[each][0].check.chances)]
        others = listed(plain.check.title for plain in family if usual and plain not in alike[usual])
        but = f", except for {others}" if usual and len(alike[usual]) < len(family) else ""
        common = [(f"Chances{but}", grids[usual].as_table())] if usual else []
        return common + [(f"Chances for {titles[each]}", grids[each].as_table()) for each in odd]

    def table(self, plain: PlainCheck) -> Table | None:
        grid = self._grid(plain)
        return grid.as_table() if grid else None

    def _grid(self, plain: PlainCheck) -> _Grid | None:
        """The chances over a check's inputs. If it needs a character, they are over the scores that it reads."""
        check = plain.check
        if check.chances == {}:
            return None
        if grid := self._grid_over(plain, {}, lambda given: self.odds(check, Situation(given))):
            return grid
        scores = Scores(check)
        fields = scores.read_with({name: values[0] for name, values in (check.chances or {}).items()})
        if not fields:
            return None
        return self._grid_over(plain, fields, lambda given: self.odds(check, scores.giving(Situation(), given)))

    def _grid_over(self, plain: PlainCheck, scores: dict[str, Field], odds_with: OddsWith) -> _Grid | None:
        check, ranges = plain.check, _printed_ranges(plain, scores)
        varied = [name for name, values in ranges.items() if len(values) > 1][: 2 if check.has_winner else 1]
        fixed = {name: values[len(values) // 2 if name in scores else 0] for name, values in ranges.items()}
        across = [fixed | {varied[0]: value} for value in ranges[varied[0]]] if varied else [fixed]
        if check.has_winner and varied:
            what, rows = "Chance of success", _successes(odds_with, across, {n: ranges[n] for n in varied[1:]})
        else:
            what, rows = "Chances", _results(odds_with, check, across)
        if all(cell == _UNKNOWN for row in rows for cell in row[1:]):
            return None
        fields = scores | {name: check.inputs[name] for name in plain.inputs}
        usual = {name: fixed.get(name, field.default) for name, field in fields.items() if name not in varied}
        name, values = (varied[0], ranges[varied[0]]) if varied else ("result", ["Chance"])
        return _Grid(f"{what} in percent{_assuming(usual)}.", name, list(values), rows)


def _successes(odds_with: OddsWith, across: list[Given], down: dict[str, list[Value]]) -> list[list[str]]:
    def row(given: Given) -> list[str]:
        found = (odds_with(each | given) for each in across)
        return [_figure(each.success if each else None) for each in found]

    for name, values in down.items():
        merged = _merged(values, [row({name: value}) for value in values])
        return [[f"{capital(spoken(name))} {label}", *cells] for label, cells in merged]
    return [["Success", *row({})]]


def _results(odds_with: OddsWith, check: Check, across: list[Given]) -> list[list[str]]:
    found = [odds_with(each) for each in across]
    order = {row: place for place, row in enumerate(check.outcomes)}
    endings = sorted((end for each in found if each for end in each.weights), key=lambda end: order[end[0]])
    results = dict.fromkeys(result for _, result in endings)
    places = 1 if len(across) == 1 else 0
    columns = [each.results if each else None for each in found]
    return [
        [capital(result), *(_figure(each.get(result, Fraction()) if each else None, places) for each in columns)]
        for result in (results if len(results) <= _MOST_RESULTS else ())
    ]


def _merged(values: Sequence[Value], lines: list[list[str]]) -> list[tuple[str, list[str]]]:
    """Neighbouring numbers with the same chances share a line, and those with none have no line."""
    merged = []
    counting = all(type(value) is int and values[0] == value - place for place, value in enumerate(values))
    for (cells, _), run in groupby(enumerate(lines), key=lambda line: (line[1], counting or line[0])):
        first, *rest = (shown(values[place]) for place, _ in run)
        if set(cells) != {_UNKNOWN}:
            merged.append((f"{first}{' to ' if first[0] == '-' else '–'}{rest[-1]}" if rest else first, cells))
    return merged


def _figure(chance: Fraction | None, places: int = 0) -> str:
    return _UNKNOWN if chance is None else percent(chance, places).removesuffix("%")


def _assuming(usual: dict[str, Value | None]) -> str:
    words = [f"{spoken(name)} {shown(value)}" for name, value in usual.items() if value is not None]
    return f", with {listed(words)}" if words else ""


def _printed_ranges(plain: PlainCheck, scores: dict[str, Field]) -> dict[str, list[Value]]:
    if not (asked := plain.check.chances):
        return _suggested(plain, scores)
    most = _MOST_DOWN if any(len(values) > 1 for values in asked.values()) else MAX_PRINTED
    return asked | {name: values for name, field in scores.items() if (values := usual_values(field, plain, most))}


def _suggested(plain: PlainCheck, scores: dict[str, Field]) -> dict[str, list[Value]]:
    """Up to two inputs, needed ones first. A yes/no, or one that is only added to another, is not worth a second."""
    check = plain.check
    pickers = Scores(check).pickers if scores else set()
    fields = [each for name in plain.inputs if not (each := check.inputs[name]).ask.optional and name not in pickers]
    ranges: dict[str, list[Value]] = {}
    fields.sort(key=lambda each: each.name not in plain.looked_up)
    for field in sorted([*scores.values(), *fields], key=lambda each: (not each.required, each.kind.fits(YES_NO))):
        values = usual_values(field, plain, most=_MOST_DOWN if ranges else MAX_PRINTED)
        added = any(field.name in names and names & ranges.keys() for names in plain.sums)
        minor = added or (field.kind.fits(YES_NO) and bool(ranges))
        if values and len(ranges) < 2 and (field.required or not minor):
            ranges[field.name] = values
        elif values and field.required:
            ranges[field.name] = [values[len(values) // 2]]
    return ranges


def usual_values(field: Field, plain: PlainCheck, most: int = MAX_PRINTED) -> list[Value]:
    """Those of an input or a score that are worth showing the chances for."""
    if rolled := rolled_range(field):
        return list(rolled[:: ceil(len(rolled) / most)])
    if 0 < len(field.every_value) <= (MAX_PRINTED if field.choices else most):
        return list(field.every_value)
    if field.choices or not field.kind.fits(NUMBER):
        return list(field.choices[:most]) if field.every_value else []
    low, high = field.ask.min, field.ask.max
    if isinstance(field.default, int) and field.default != 1 and low is None:
        # A modifier can go either way. A difficulty that starts at nothing only rises.
        rises = field.default == 0 and not any(field.name in names for names in plain.sums)
        numbers = range(_MOST_DOWN) if rises else range(field.default - 3, field.default + 4)
    elif low is None and field.name not in plain.check.inputs and _is_added(field.name, plain.check):
        # A number of the sheet's that is added to something is a bonus, and may be a penalty.
        numbers = range(-3, most - 3)
    else:
        # A score, or a level: it matters up to about the most that the dice can show.
        roll = plain.check.lets.get("roll")
        top = max(MAX_PRINTED, Highest().total(roll.tree) if roll and only_dice(roll.tree) else 0)
        step = ceil(top / most)
        start = low if low is not None else 1 if field.default == 1 else step
        numbers = range(start, start + top - step + 1, step)
    return [number for number in numbers if high is None or number <= high]


def _is_added(score: str, check: Check) -> bool:
    formulas = [*(row.when for row in check.outcomes), *check.lets.values()]
    sums = [node for each in formulas for node in each.tree.walk() if isinstance(node, Arithmetic)]
    terms = [term for node in sums if node.operator == "+" for term in (node.left, node.right)]
    return any(isinstance(term, Member) and key(term.name) == key(score) for term in terms)
