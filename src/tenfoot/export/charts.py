"""Which chart shows which odds or forecast. Each is drawn as SVG, and a PNG is made from that."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from tenfoot.dice.notation import Totals
from tenfoot.engine.comparison import Comparison, ComparisonRow, Contender
from tenfoot.errors import Advice, TenfootError
from tenfoot.export.figures.axes import Axis
from tenfoot.export.figures.bars import Bar, Bars, Difference, Differences, row_panels
from tenfoot.export.figures.columns import columns
from tenfoot.export.figures.heat_maps import colour_key, heat_map
from tenfoot.export.figures.lines import Curve, line_panel
from tenfoot.export.figures.panels import (
    BLUE,
    GREEN,
    GREY,
    MARGIN,
    ORANGE,
    PURPLE,
    VERMILION,
    WIDTH,
    as_file,
    caption,
    side_by_side,
)
from tenfoot.forecast.forecasts import Forecast
from tenfoot.forecast.playtests import SAFE, Findings
from tenfoot.formula.values import Value, shown
from tenfoot.frozen import frozen
from tenfoot.words import capital, counted, key, listed, match, spoken

MAX_BARS = 120
MAX_LINES = 24
MAX_PANELS = 12

Form = Literal["png", "svg"]

_GRADE_COLOURS = {"critical": GREEN, "success": BLUE, "failure": ORANGE, "fumble": VERMILION, "barred": GREY}
_SUCCESS = "Chance of success"
_PAIRED_WIDTH = 550


def totals_chart(totals: Totals, form: Form) -> bytes:
    return _saved(_of_totals(totals), form)


def comparison_chart(comparison: Comparison, form: Form) -> bytes:
    return _saved(_of_comparison(comparison), form)


def joint_charts(comparisons: Sequence[Comparison], form: Form, width: float = WIDTH) -> list[bytes]:
    """`width` is in pixels."""
    return [_saved(svg, form) for svg in _of_several(comparisons, width)]


def forecast_chart(found: Findings, form: Form) -> bytes:
    return _saved(_of_findings(found), form)


def _saved(svg: str, form: Form) -> bytes:
    if form == "svg":
        return svg.encode()
    from tenfoot.export.png import as_png

    return as_png(svg)


def _of_totals(totals: Totals) -> str:
    if totals.success is not None:
        rows = [Bar("success", totals.success, BLUE), Bar("failure", 1 - totals.success, ORANGE)]
        return _bar_chart(totals.notation, [Bars("Chance", rows)])
    panel = columns(
        totals.totals, float(totals.mean), name="Total", measure="Chance of exactly this total", width=WIDTH
    )
    return as_file(f"The totals of {totals.notation}", [panel], WIDTH)


def _of_comparison(comparison: Comparison) -> str:
    """Bars when no input has a range, lines for one range, and heat maps for two."""
    ranges, contenders = comparison.ranges, comparison.contenders
    if len(ranges) > 2:
        raise TenfootError(f"A plot can show one range or two, but {listed(ranges)} all have one.")
    graded = all(each.check.has_winner for each in contenders)
    measure = _SUCCESS if graded else "Chance"
    title = comparison.caption(contenders[0]) if len(contenders) == 1 else ", ".join([measure, *comparison.fixed()])
    if not ranges:
        return _bar_chart(title, _comparison_bars(comparison, together=graded and len(contenders) > 1))
    series = [each for contender in contenders for each in _series(comparison, contender)]
    if len(ranges) == 2:
        return _heat_maps(title, measure, ranges, series, WIDTH)
    _at_most(MAX_LINES, series, "lines")
    [(name, values)] = ranges.items()
    lines = [Curve(each.label, [each.at({name: value}) for value in values]) for each in series]
    return as_file(title, [line_panel(_axis(name, values), lines, measure, WIDTH)], WIDTH)


def _of_several(comparisons: Sequence[Comparison], width: float) -> list[str]:
    """For checks that each have inputs of their own. Those that can share a chart do.

    Ranges of numbers share an axis whatever they are called, and a single chance is a level line across it.
    """
    level = [each for each in comparisons if not each.ranges]
    lined: dict[str, list[Comparison]] = {}
    gridded: dict[str, list[Comparison]] = {}
    for each in comparisons:
        if len(each.ranges) == 1:
            [(name, values)] = each.ranges.items()
            lined.setdefault("" if _axis(name, values).places else key(name), []).append(each)
        elif each.ranges:
            gridded.setdefault(repr(each.ranges), []).append(each)
    levelled = [each for each in level if lined and each.contenders[0].check.has_winner]
    charts = [_joint_lines([*group, *levelled], width) for group in lined.values()]
    if as_bars := [row for each in level if each not in levelled for row in each.rows]:
        charts.append(_joint_bars(as_bars, width))
    for group in gridded.values():
        series = [one for each in group for one in _series(each, each.contenders[0], named=True)]
        charts.append(_heat_maps("", "Chance", group[0].ranges, series, width))
    return charts


def _joint_lines(comparisons: list[Comparison], width: float) -> str:
    names = list(dict.fromkeys(name for each in comparisons for name in each.ranges))
    values = list(dict.fromkeys(value for each in comparisons for own in each.ranges.values() for value in own))
    lines = []
    for each in comparisons:
        covered = {value for own in each.ranges.values() for value in own} or set(values)
        for one in _series(each, each.contenders[0], named=len(comparisons) > 1):
            chances = [one.at(dict.fromkeys(names, value)) if value in covered else None for value in values]
            lines.append(Curve(one.label, chances))
    _at_most(MAX_LINES, lines, "lines")
    title = comparisons[0].contenders[0].label if len(comparisons) == 1 else ""
    graded = all(each.contenders[0].check.has_winner for each in comparisons)
    panel = line_panel(_axis(listed(names, "or"), values), lines, _SUCCESS if graded else "Chance", width)
    return as_file(title, [panel], width)


def _joint_bars(rows: list[ComparisonRow], width: float) -> str:
    graded = [row for row in rows if row.contender.check.has_winner]
    together = graded if len(graded) > 1 else []
    apart = [Bars("Chance", _outcome_bars(row), row.contender.label) for row in rows if row not in together]
    return _bar_chart("", [_success_bars(together), *apart] if together else apart, width)


@frozen
class _Series:
    """One chance across the ranges. `varied` are those of them that its check takes."""

    label: str
    varied: list[str]
    chances: dict[tuple[str, ...], Fraction]

    def at(self, point: Mapping[str, Value]) -> Fraction:
        return self.chances.get(tuple(_alike(point[name]) for name in self.varied), Fraction())


def _alike(value: Value) -> str:
    return key(value) if isinstance(value, str) else shown(value)


def _series(comparison: Comparison, contender: Contender, *, named: bool = False) -> list[_Series]:
    """The chance of success, or where nobody wins, of each result."""
    rows = comparison.rows_of(contender)
    varied = {name: own for name in comparison.ranges if (own := match(name, rows[0].inputs))}
    prefix = f"{contender.label}: " if named or len(comparison.contenders) > 1 else ""
    chances: dict[str, dict[tuple[str, ...], Fraction]] = {}
    for row in rows:
        point = tuple(_alike(row.inputs[own]) for own in varied.values())
        if contender.check.has_winner:
            chances.setdefault(contender.label, {})[point] = row.odds.success
        else:
            for result, chance in row.odds.results.items():
                chances.setdefault(prefix + result, {})[point] = chance
        _at_most(MAX_BARS, list(chances), "results")
    return [_Series(label, list(varied), each) for label, each in chances.items()]


def _axis(name: str, values: Sequence[Value]) -> Axis:
    numbers = [value for value in values if type(value) is int]
    return Axis(
        capital(spoken(name)), [shown(value) for value in values], numbers if len(numbers) == len(values) else None
    )


def _heat_maps(title: str, measure: str, ranges: dict[str, list[Value]], series: list[_Series], width: float) -> str:
    """Several are set in pairs, unless the chart is a narrow one."""
    _at_most(MAX_PANELS, series, "heat maps")
    (down, downs), (across, acrosses) = ranges.items()
    in_a_row, each_width = (2, _PAIRED_WIDTH) if len(series) > 1 and width >= WIDTH else (1, width)
    maps = []
    for each in series:
        chances = [[each.at({down: y, across: x}) for x in acrosses] for y in downs]
        heading = each.label if len(series) > 1 else ""
        maps.append(heat_map(_axis(across, acrosses), _axis(down, downs), chances, heading, each_width))
    rows = [side_by_side(maps[first : first + in_a_row], each_width) for first in range(0, len(maps), in_a_row)]
    whole_width = in_a_row * each_width
    return as_file(title, [*rows, colour_key(measure, whole_width)], whole_width)


def _comparison_bars(comparison: Comparison, *, together: bool) -> list[Bars]:
    rows = comparison.rows
    if together:
        return [_success_bars(rows)]
    return [Bars("Chance", _outcome_bars(row), row.contender.label if len(rows) > 1 else "") for row in rows]


def _success_bars(rows: Sequence[ComparisonRow]) -> Bars:
    return Bars(_SUCCESS, [Bar(row.contender.label, row.odds.success, BLUE) for row in rows])


def _outcome_bars(row: ComparisonRow) -> list[Bar]:
    return [
        Bar(result if grade in (None, result) else f"{grade}: {result}", chance, _GRADE_COLOURS.get(grade or "", BLUE))
        for (grade, result), chance in row.odds.endings(row.contender.check).items()
    ]


def _bar_chart(title: str, groups: list[Bars], width: float = WIDTH) -> str:
    _at_most(MAX_PANELS, groups, "panels")
    _at_most(MAX_BARS, [bar for group in groups for bar in group.rows], "bars")
    return as_file(title, row_panels(groups, width), width)


def _at_most(limit: int, things: Sequence[object], what: str) -> None:
    if len(things) > limit:
        raise TenfootError(f"A plot can show at most {limit} {what}, and this has more.", Advice.USE_CSV)


def _of_findings(found: Findings) -> str:
    """Bars for one encounter, and a line for each set of rules over a sweep."""
    if len(found.forecasts) == 1:
        return _one_forecast(found.forecasts[0])
    encounters = list(dict.fromkeys(each.monsters for each in found.forecasts))
    return _rules_compared(found) if len(encounters) == 1 else _sweep(found, encounters)


def _one_forecast(forecast: Forecast) -> str:
    ends = [Bar("the party wins", forecast.win, BLUE), Bar("the party loses", forecast.loss, ORANGE)]
    ends += [Bar("undecided", forecast.undecided, GREY)] if forecast.undecided else []
    ends += [Bar("the party turns back", forecast.turned_back, GREEN)] if forecast.turned_back else []
    groups = [Bars(f"Share of {counted(forecast.fights, 'fight')}", ends)]
    if len(forecast.ends) > 1:
        stages = [Bar(each.stage, each.loss + each.turned_back, ORANGE) for each in forecast.ends]
        groups.append(Bars("Share that ends here", stages))
    groups.append(Bars("Chance of dying", [Bar(name, chance, PURPLE) for name, chance in forecast.deaths.items()]))
    return _bar_chart(f"{forecast.monsters}, under {forecast.under}", groups)


def _rules_compared(found: Findings) -> str:
    first, *others = found.forecasts
    _at_most(MAX_PANELS, found.forecasts, "sets of rules")
    wins = Bars("Chance that the party wins", [Bar(each.under, each.win, BLUE) for each in found.forecasts])
    changes = Differences(
        f"Points more than under {first.under}, with the 95% interval",
        [Difference(made.under, each.win, each.interval) for made, each in zip(others, found.differences, strict=True)],
        heading=found.headlines[0],
    )
    return as_file(first.monsters, row_panels([wins, changes], WIDTH), WIDTH)


def _sweep(found: Findings, encounters: list[str]) -> str:
    made = {(each.under, each.monsters): each for each in found.forecasts}
    runs = {rules: [made[rules, monsters] for monsters in encounters] for rules, _ in made}
    _at_most(MAX_LINES, list(runs), "lines")
    title = "How often the party wins" + (f", under {found.forecasts[0].under}" if len(runs) == 1 else "")
    headline = caption(found.headlines[0] if found.headlines else "", MARGIN, WIDTH - MARGIN)
    lines = [Curve(rules, [each.win for each in run], [each.interval for each in run]) for rules, run in runs.items()]
    panel = line_panel(
        _sweep_axis(encounters), lines, "Chance of winning, with its 95% interval", WIDTH, threshold=SAFE
    )
    return as_file(title, [headline, panel], WIDTH)


def _sweep_axis(encounters: list[str]) -> Axis:
    """The number that changes from one encounter to the next. A lone monster is written without one."""
    counts = [Counter(re.findall(r"(?<!\S)([0-9]+) ", each)) for each in encounters]
    steady = Counter({count: min(each[count] for each in counts) for count in counts[0]})
    swept = [next(iter(each - steady), "1") for each in counts]
    if len(set(swept)) < len(swept):
        return Axis("Encounter", encounters)
    return Axis(re.sub(rf"(?<!\S){swept[-1]} ", "N ", encounters[-1], count=1), swept)
