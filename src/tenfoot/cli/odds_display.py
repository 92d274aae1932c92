"""Odds in a terminal: bars for none, a table for one range, a shaded grid for two."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from tenfoot.cli.output import GRADE_STYLES, Cell, bar, columns, heading, line, say, width
from tenfoot.dice.notation import Totals
from tenfoot.engine.comparison import Comparison, Contender, Row
from tenfoot.formula.values import Value, shown
from tenfoot.words import match, percent, spoken

_BAR = 30
_LONGEST_FRACTION = 15
_MOST_TOTALS = 120
_SHADES = " ░▒▓█"
# Dark blue to yellow: it reads the same with any kind of colour vision.
_COLOURS = ("white on #2c2a5a", "white on #34558b", "white on #2a7f8a", "black on #6cbf84", "black on #e8e35a")


def _fraction(chance: Fraction) -> str:
    return str(chance) if len(str(chance)) <= _LONGEST_FRACTION else ""


def _chance(chance: Fraction, style: str = "cyan", scale: Fraction = Fraction(1)) -> list[Cell]:
    return [percent(chance), _fraction(chance), (bar(chance / scale, _BAR), style)]


def show_totals(totals: Totals) -> None:
    if totals.success is not None:
        heading(totals.notation)
        columns(
            [["success", *_chance(totals.success, "green")], ["failure", *_chance(1 - totals.success, "red")]],
            align="lrr",
        )
        return
    heading(
        f"{totals.notation}: mean {float(totals.mean):.2f}".rstrip("0").rstrip(".")
        + f", from {min(totals.totals)} to {max(totals.totals)}"
    )
    bands = _banded(totals.totals)
    tallest, at_least = max(bands.values()), Fraction(1)
    rows: list[list[Cell]] = []
    for label, chance in bands.items():
        rows.append([label, percent(at_least), *_chance(chance, scale=tallest)])
        at_least -= chance
    columns([["total", "or more", "exactly"], *rows], align="rrrr", headed=True)
    if len(bands) < len(totals.totals):
        say("The totals are grouped. --json and --csv have each one.")
    if totals.note:
        say(totals.note)


def _banded(chances: dict[int, Fraction]) -> dict[str, Fraction]:
    """Each total by itself, or in runs if there are too many to read."""
    totals = list(chances)
    size = 1 if len(totals) <= _MOST_TOTALS else ceil(2 * len(totals) / _MOST_TOTALS)
    runs = (totals[start : start + size] for start in range(0, len(totals), size))
    return {
        " to ".join(map(str, sorted({run[0], run[-1]}))): sum(map(chances.__getitem__, run), Fraction()) for run in runs
    }


def show_comparison(comparison: Comparison) -> None:
    ranges, contenders = comparison.ranges, comparison.contenders
    graded = all(each.check.has_winner for each in contenders)
    if len(contenders) > 1 and graded and len(ranges) <= 1:
        _side_by_side(comparison)
        return
    for place, contender in enumerate(contenders):
        rows = comparison.rows_of(contender)
        varied = [own for name in ranges if (own := match(name, rows[0].inputs))]
        heading(comparison.caption(contender), spaced=place > 0)
        if not varied:
            _bars(rows[0])
        elif len(varied) == 2 and contender.check.has_winner:
            _grid(rows, *varied)
        else:
            _table(rows, varied)


def _bars(row: Row) -> None:
    odds, rows = row.odds, []
    for (grade, result), chance in odds.endings(row.contender.check).items():
        name = result if grade in (None, result) else f"{grade}: {result}"
        style = GRADE_STYLES.get(grade or "", "cyan").removeprefix("bold ")
        rows.append([name if len(name) <= 32 else name[:31] + "…", *_chance(chance, style)])
    if row.contender.check.has_winner:
        line(
            "Chance of a success: " if row.contender.times else "Chance of success: ",
            (percent(odds.success), "bold"),
            f" ({odds.success})" if _fraction(odds.success) else "",
        )
    columns(rows, align="lrr", indent=2)


def _table(rows: list[Row], varied: list[str]) -> None:
    labels = [[shown(row.inputs[name]) for name in varied] for row in rows]
    names = [spoken(name) for name in varied]
    if not rows[0].contender.check.has_winner:
        results = list(dict.fromkeys(result for row in rows for _, result in row.odds.endings(row.contender.check)))
        _chance_columns(
            names, labels, results, [[row.odds.results.get(result, Fraction()) for result in results] for row in rows]
        )
        return
    extremes = [grade for grade in ("critical", "fumble", "barred") if any(grade in row.odds.grades for row in rows)]
    body: list[list[Cell]] = []
    for label, row in zip(labels, rows, strict=True):
        chance, fraction, drawn = _chance(row.odds.success, "green")
        body.append([*label, chance, fraction, *(percent(row.odds.grades.get(grade, 0)) for grade in extremes), drawn])
    columns([[*names, "success", "", *extremes], *body], align="r" * (len(names) + 2 + len(extremes)), headed=True)


def _side_by_side(comparison: Comparison) -> None:
    contenders = comparison.contenders
    heading(", ".join(["Chance of success", *comparison.fixed()]))
    if not comparison.ranges:
        rows = [[each.label, *_chance(comparison.rows_of(each)[0].odds.success, "green")] for each in contenders]
        columns(rows, align="lrr")
        return
    [(name, values)] = comparison.ranges.items()
    series = [_series(comparison, each, name, values) for each in contenders]
    chances = [[each[place] for each in series] for place in range(len(values))]
    _chance_columns([spoken(name)], [[shown(value)] for value in values], [each.label for each in contenders], chances)


def _series(comparison: Comparison, contender: Contender, name: str, values: list[Value]) -> list[Fraction]:
    """A check that does not take the input has one chance all along."""
    rows = comparison.rows_of(contender)
    return [row.odds.success for row in rows] if len(rows) > 1 else [rows[0].odds.success] * len(values)


def _chance_columns(
    names: list[str], labels: list[list[str]], titles: list[str], chances: list[list[Fraction]]
) -> None:
    """A column of chances under each title. Long titles give way to letters, and fractions to percentages."""
    room = width() - sum(
        max(len(name), *(len(label[place]) for label in labels)) + 2 for place, name in enumerate(names)
    )
    if sum(max(len(title), 6) + 2 for title in titles) > room:
        letters = [chr(ord("A") + place) if place < 26 else str(place + 1) for place in range(len(titles))]
        columns(zip(letters, titles, strict=True))
        titles = letters
    cells = _with_fractions_if_they_fit(chances, titles, room, places=1)
    columns(
        [[*names, *titles], *(label + row for label, row in zip(labels, cells, strict=True))],
        align="r" * 999,
        headed=True,
    )


def _with_fractions_if_they_fit(
    chances: list[list[Fraction]], titles: Sequence[str], room: int, places: int
) -> list[list[str]]:
    spans = [max(len(str(row[place])) for row in chances) for place in range(len(titles))]
    spans = spans if places else [max(spans)] * len(spans)
    if sum(max(len(title), span + 6 + places) + 2 for title, span in zip(titles, spans, strict=True)) > room:
        return [[percent(chance, places) for chance in row] for row in chances]
    return [
        [f"{percent(chance, places)} {chance!s:>{span}}" for chance, span in zip(row, spans, strict=True)]
        for row in chances
    ]


def _grid(rows: list[Row], down: str, across: str) -> None:
    chances = {(row.inputs[down], row.inputs[across]): row.odds.success for row in rows}
    downs, acrosses = (list(dict.fromkeys(pair[side] for pair in chances)) for side in (0, 1))
    titles = [shown(value) for value in acrosses]
    margin = max(len(spoken(down)), *(len(shown(value)) for value in downs)) + 1
    table = [[chances[row, column] for column in acrosses] for row in downs]
    texts = _with_fractions_if_they_fit(table, titles, width() - margin, places=0)
    if "/" not in "".join(map("".join, texts)):
        texts = [[text.split()[0].strip(">%") for text in row] for row in texts]
    span = max(max(map(len, titles)) - 1, *(len(text) for row in texts for text in row if text != "100"), 2)
    say(f"Percent chance of success, with {spoken(across)} across. ░\xa020+ ▒\xa040+ ▓\xa060+ █\xa080+")
    gap = 2 if span > 3 else 1
    at_once = max(1, (width() - margin) // (span + 1 + gap))
    for start in range(0, len(acrosses), at_once):
        shown_now = slice(start, start + at_once)
        body = [
            [
                shown(value),
                *(_shaded(text, chance, span) for text, chance in zip(row[shown_now], exact[shown_now], strict=True)),
            ]
            for value, row, exact in zip(downs, texts, table, strict=True)
        ]
        line()
        columns([[spoken(down), *titles[shown_now]], *body], align="r" * (at_once + 1), headed=True, gap=gap)


def _shaded(text: str, chance: Fraction, span: int) -> Cell:
    step = min(int(chance * 5), 4)
    return text.rjust(span).rjust(span + 1, _SHADES[step]), _COLOURS[step]
