"""The odds of dice and of checks: bars for no range, a table for one, a grid for two."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from tenfoot.dice.notation import Totals
from tenfoot.engine.comparison import Comparison, ComparisonRow, Contender
from tenfoot.export.document import (
    Axis,
    Bar,
    Block,
    Cell,
    Chance,
    ChanceGrid,
    Document,
    Section,
    Span,
    Table,
    Tone,
    paragraph,
    section,
)
from tenfoot.formula.values import shown
from tenfoot.words import match, percent, spoken

_MOST_TOTALS = 120
_LONGEST_FRACTION = 15


def totals_document(totals: Totals) -> Document:
    if totals.success is not None:
        ends = [_with_bar("success", totals.success, "success"), _with_bar("failure", 1 - totals.success, "failure")]
        return [section(totals.notation, Table([], ends, align="lr"))]
    bands = _banded(totals.totals)
    tallest, at_least = max(bands.values()), Fraction(1)
    rows: list[list[Cell]] = []
    for label, chance in bands.items():
        rows.append([label, percent(at_least), Chance(chance), Bar(chance / tallest)])
        at_least -= chance
    mean = f"{float(totals.mean):.2f}".rstrip("0").rstrip(".")
    grouped = "The totals are grouped. --json and --csv have each one." if len(bands) < len(totals.totals) else ""
    return [
        section(
            f"{totals.notation}: mean {mean}, from {min(totals.totals)} to {max(totals.totals)}",
            Table(["total", "or more", "exactly", ""], rows, align="rrr"),
            paragraph(grouped),
            paragraph(totals.note or ""),
        )
    ]


def _with_bar(label: str, chance: Fraction, tone: Tone) -> list[Cell]:
    return [label, Chance(chance), Bar(chance, tone)]


def _banded(chances: dict[int, Fraction]) -> dict[str, Fraction]:
    """Each total by itself, or in runs if there are too many to read."""
    totals = list(chances)
    size = 1 if len(totals) <= _MOST_TOTALS else ceil(2 * len(totals) / _MOST_TOTALS)
    runs = (totals[start : start + size] for start in range(0, len(totals), size))
    return {
        " to ".join(map(str, sorted({run[0], run[-1]}))): sum(map(chances.__getitem__, run), Fraction()) for run in runs
    }


def comparison_document(comparison: Comparison) -> Document:
    contenders = comparison.contenders
    if len(contenders) > 1 and len(comparison.ranges) <= 1 and all(each.check.has_winner for each in contenders):
        return [_side_by_side(comparison)]
    return [section(comparison.caption(each), *_alone(comparison, each)) for each in contenders]


def _alone(comparison: Comparison, contender: Contender) -> Iterator[Block]:
    rows = comparison.rows_of(contender)
    varied = [own for name in comparison.ranges if (own := match(name, rows[0].inputs))]
    if not varied:
        yield from _endings(rows[0])
    elif not contender.check.has_winner:
        yield _results(rows, varied)
    else:
        yield _grid(rows, *varied) if len(varied) == 2 else _successes(rows, varied)


def _endings(row: ComparisonRow) -> Iterator[Block]:
    check, success = row.contender.check, row.odds.success
    if check.has_winner:
        yield paragraph(
            "Chance of a success:" if row.contender.times else "Chance of success:",
            Span(percent(success), "figure"),
            f"({fraction})" if (fraction := short_fraction(success)) else "",
        )
    endings = row.odds.endings(check).items()
    rows = [_with_bar(ending_name(result, grade), chance, grade or "plain") for (grade, result), chance in endings]
    yield Table([], rows, align="lr")


def short_fraction(chance: Fraction | str) -> str:
    """The fraction that follows a chance of success, unless it is too long to read."""
    return str(chance) if len(str(chance)) <= _LONGEST_FRACTION else ""


def ending_name(result: str, grade: str | None) -> str:
    return result if grade in (None, result) else f"{grade}: {result}"


def _inputs(row: ComparisonRow, varied: list[str]) -> list[Cell]:
    return [shown(row.inputs[name]) for name in varied]


def _results(rows: list[ComparisonRow], varied: list[str]) -> Table:
    """For a check with no winner: a column for each result."""
    results = list(dict.fromkeys(result for row in rows for _, result in row.odds.endings(row.contender.check)))
    body = []
    for row in rows:
        chances = row.odds.results
        body.append(_inputs(row, varied) + [Chance(chances.get(result, Fraction())) for result in results])
    return Table([*map(spoken, varied), *results], body, align="r" * len(body[0]))


def _successes(rows: list[ComparisonRow], varied: list[str]) -> Table:
    extremes = [grade for grade in ("critical", "fumble", "barred") if any(grade in row.odds.grades for row in rows)]
    body: list[list[Cell]] = [
        [
            *_inputs(row, varied),
            Chance(row.odds.success),
            *(percent(row.odds.grades.get(grade, 0)) for grade in extremes),
            Bar(row.odds.success, "success"),
        ]
        for row in rows
    ]
    headings = [*map(spoken, varied), "success", *extremes]
    return Table([*headings, ""], body, align="r" * len(headings))


def _grid(rows: list[ComparisonRow], down: str, across: str) -> ChanceGrid:
    chances = {(row.inputs[down], row.inputs[across]): row.odds.success for row in rows}
    downs, acrosses = (list(dict.fromkeys(pair[side] for pair in chances)) for side in (0, 1))
    return ChanceGrid(
        down=Axis(spoken(down), [shown(value) for value in downs]),
        across=Axis(spoken(across), [shown(value) for value in acrosses]),
        chances=[[chances[row, column] for column in acrosses] for row in downs],
    )


def _side_by_side(comparison: Comparison) -> Section:
    title = ", ".join(["Chance of success", *comparison.fixed()])
    labels = [each.label for each in comparison.contenders]
    series = [[row.odds.success for row in comparison.rows_of(each)] for each in comparison.contenders]
    if not comparison.ranges:
        bars = [_with_bar(label, chances[0], "success") for label, chances in zip(labels, series, strict=True)]
        return section(title, Table([], bars, align="lr"))
    [(name, values)] = comparison.ranges.items()
    # A check that does not take the input has one chance all along.
    rows: list[list[Cell]] = [
        [shown(value), *(Chance(chances[place if len(chances) > 1 else 0]) for chances in series)]
        for place, value in enumerate(values)
    ]
    return section(title, Table([spoken(name), *labels], rows, align="r" * len(rows[0])))
