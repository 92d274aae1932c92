"""Charts of odds and forecasts. Importing this loads matplotlib, so do it only when a chart is wanted."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from matplotlib.ticker import MaxNLocator

from tenfoot.dice.notation import Totals
from tenfoot.engine.comparison import Comparison, Contender, Row
from tenfoot.errors import Advice, TenfootError
from tenfoot.export import figures
from tenfoot.export.figures import BLUE, GREEN, GREY, ORANGE, PURPLE, VERMILION, Axis, Chance
from tenfoot.forecast.playtests import SAFE
from tenfoot.formula.values import Value, shown
from tenfoot.frozen import frozen
from tenfoot.words import capital, counted, key, listed, match, spoken

if TYPE_CHECKING:
    from tenfoot.forecast.playtests import Findings

MAX_BARS = 120
MAX_LINES = 24
MAX_PANELS = 12

Form = Literal["png", "svg"]
Bar = tuple[str, Chance, str]

_GRADE_COLOURS = {"critical": GREEN, "success": BLUE, "failure": ORANGE, "fumble": VERMILION, "barred": GREY}
_SUCCESS = "Chance of success"


def totals_chart(totals: Totals, form: Form) -> bytes:
    if totals.success is not None:
        rows: list[Bar] = [("success", totals.success, BLUE), ("failure", 1 - totals.success, ORANGE)]
        return _bar_panels(totals.notation, [("", "Chance", rows)], form)
    figure, [axes] = figures.panels(f"The totals of {totals.notation}", [4])
    places, chances = list(totals.totals), [float(chance) for chance in totals.totals.values()]
    if len(places) <= MAX_BARS:
        gap = min((high - low for low, high in pairwise(places)), default=1)
        axes.bar(places, chances, 0.8 * gap, color=BLUE, edgecolor=BLUE, linewidth=0.5)
    else:
        axes.vlines(places, 0, chances, color=BLUE)
    mean = float(totals.mean)
    axes.axvline(mean, color=VERMILION, linestyle="--", label=f"mean {round(mean, 2):,.10g}")
    axes.set(xlabel="Total", ylabel="Chance of exactly this total", ylim=(0, max(chances) * 1.15))
    axes.xaxis.set_major_locator(MaxNLocator(20 if max(map(abs, places)) < 1000 else 8, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(lambda chance, _: f"{chance * 100:.3g}%")
    axes.margins(x=0.02)
    axes.grid(axis="y", color="#e5e5e5")
    axes.legend(frameon=False, loc="upper right")
    return figures.saved(figure, form)


def comparison_chart(comparison: Comparison, form: Form) -> bytes:
    """Bars when no input has a range, lines for one range, and heat maps for two."""
    ranges, contenders = comparison.ranges, comparison.contenders
    if len(ranges) > 2:
        raise TenfootError(f"A plot can show one range or two, but {listed(ranges)} all have one.")
    graded = all(each.check.has_winner for each in contenders)
    measure = _SUCCESS if graded else "Chance"
    title = comparison.caption(contenders[0]) if len(contenders) == 1 else ", ".join([measure, *comparison.fixed()])
    if not ranges:
        return _bar_panels(title, _comparison_bars(comparison, side_by_side=graded and len(contenders) > 1), form)
    series = [each for contender in contenders for each in _series(comparison, contender)]
    if len(ranges) == 2:
        return _heat_maps(title, measure, ranges, series, form)
    _at_most(MAX_LINES, series, "lines")
    [(name, values)] = ranges.items()
    figure, [axes] = figures.panels(title, [4.4 + 0.12 * len(series)])
    drawn = [(each.label, [each.at({name: value}) for value in values]) for each in series]
    figures.lines(axes, _axis(name, values), drawn, measure)
    return figures.saved(figure, form)


def joint_charts(comparisons: Sequence[Comparison], form: Form, width: float = figures.WIDTH) -> list[bytes]:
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
    charts = [_joint_lines([*group, *levelled], form, width) for group in lined.values()]
    if as_bars := [row for each in level if each not in levelled for row in each.rows]:
        charts.append(_joint_bars(as_bars, form, width))
    for group in gridded.values():
        series = [one for each in group for one in _series(each, each.contenders[0], named=True)]
        charts.append(_heat_maps("", "Chance", group[0].ranges, series, form))
    return charts


def _joint_lines(comparisons: list[Comparison], form: Form, width: float) -> bytes:
    names = list(dict.fromkeys(name for each in comparisons for name in each.ranges))
    values = list(dict.fromkeys(value for each in comparisons for own in each.ranges.values() for value in own))
    drawn: list[tuple[str, list[Fraction | None]]] = []
    for each in comparisons:
        covered = {value for own in each.ranges.values() for value in own} or set(values)
        for one in _series(each, each.contenders[0], named=len(comparisons) > 1):
            chances = [one.at(dict.fromkeys(names, value)) if value in covered else None for value in values]
            drawn.append((one.label, chances))
    _at_most(MAX_LINES, drawn, "lines")
    title = comparisons[0].contenders[0].label if len(comparisons) == 1 else ""
    figure, [axes] = figures.panels(title, [0.45 * width + 0.15 * len(drawn)], width=width)
    graded = all(each.contenders[0].check.has_winner for each in comparisons)
    figures.lines(axes, _axis(listed(names, "or"), values), drawn, _SUCCESS if graded else "Chance")
    return figures.saved(figure, form)


def _joint_bars(rows: list[Row], form: Form, width: float) -> bytes:
    graded = [row for row in rows if row.contender.check.has_winner]
    together = graded if len(graded) > 1 else []
    successes: list[Bar] = [(row.contender.label, row.odds.success, BLUE) for row in together]
    apart = [(row.contender.label, "Chance", _outcome_bars(row)) for row in rows if row not in together]
    return _bar_panels("", [("", _SUCCESS, successes), *apart] if together else apart, form, width)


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
    return Axis(capital(spoken(name)), [shown(value) for value in values], numbers or None)


def _heat_maps(title: str, measure: str, ranges: dict[str, list[Value]], series: list[_Series], form: Form) -> bytes:
    _at_most(MAX_PANELS, series, "heat maps")
    (down, downs), (across, acrosses) = ranges.items()
    height = min(max(2.5, 1.2 + 0.27 * len(downs)), 7)
    figure, made = figures.panels(title, [height] * len(series), across=min(2, len(series)))
    for axes, each in zip(made, series, strict=True):
        chances = [[each.at({down: y, across: x}) for x in acrosses] for y in downs]
        label = each.label if len(series) > 1 else ""
        image = figures.heat_map(axes, _axis(across, acrosses), _axis(down, downs), chances, label)
    figures.colour_key(figure, image, made, measure)
    return figures.saved(figure, form)


def _comparison_bars(comparison: Comparison, *, side_by_side: bool) -> list[tuple[str, str, list[Bar]]]:
    rows = comparison.rows
    if side_by_side:
        return [("", _SUCCESS, [(row.contender.label, row.odds.success, BLUE) for row in rows])]
    return [(row.contender.label if len(rows) > 1 else "", "Chance", _outcome_bars(row)) for row in rows]


def _outcome_bars(row: Row) -> list[Bar]:
    return [
        (result if grade in (None, result) else f"{grade}: {result}", chance, _GRADE_COLOURS.get(grade or "", BLUE))
        for (grade, result), chance in row.odds.endings(row.contender.check).items()
    ]


def _bar_panels(
    title: str, panels: list[tuple[str, str, list[Bar]]], form: Form, width: float = figures.WIDTH
) -> bytes:
    """Each panel has a title, the name of what it measures, and its bars."""
    _at_most(MAX_PANELS, panels, "panels")
    _at_most(MAX_BARS, [bar for _, _, rows in panels for bar in rows], "bars")
    figure, made = figures.panels(title, [figures.bars_height(len(rows)) for _, _, rows in panels], width=width)
    for axes, (heading, measure, rows) in zip(made, panels, strict=True):
        figures.bars(axes, rows, measure, heading)
    return figures.saved(figure, form)


def _at_most(limit: int, things: Sequence[object], what: str) -> None:
    if len(things) > limit:
        raise TenfootError(f"A plot can show at most {limit} {what}, and this has more.", Advice.USE_CSV)


def forecast_chart(found: "Findings", form: Form) -> bytes:
    """Bars for one encounter, and a line for each set of rules over a sweep."""
    forecasts, first = found.forecasts, found.forecasts[0]
    encounters = list(dict.fromkeys(each.monsters for each in forecasts))
    if len(forecasts) == 1:
        ends: list[Bar] = [("the party wins", first.win, BLUE), ("the party loses", first.loss, ORANGE)]
        ends += [("undecided", first.undecided, GREY)] if first.undecided else []
        ends += [("the party turns back", first.turned_back, GREEN)] if first.turned_back else []
        deaths: list[Bar] = [(name, chance, PURPLE) for name, chance in first.deaths.items()]
        panels = [("", f"Share of {counted(first.fights, 'fight')}", ends), ("", "Chance of dying", deaths)]
        if len(first.ends) > 1:
            stages: list[Bar] = [(each.stage, each.loss + each.turned_back, ORANGE) for each in first.ends]
            panels.insert(1, ("", "Share that ends here", stages))
        return _bar_panels(f"{first.monsters}, under {first.rules}", panels, form)
    if len(encounters) == 1:
        wins: list[Bar] = [(each.rules, each.win, BLUE) for each in forecasts]
        _at_most(MAX_PANELS, wins, "sets of rules")
        heights = [figures.bars_height(len(wins)), figures.bars_height(len(found.differences)) + 0.6]
        figure, [above, below] = figures.panels(first.monsters, heights)
        figures.bars(above, wins, "Chance that the party wins")
        changes = [(each.rules, each.win, each.interval) for each in found.differences]
        figures.differences(
            below, changes, f"Points more than under {first.rules}, with the 95% interval", found.headlines[0]
        )
        return figures.saved(figure, form)
    made = {(each.rules, each.monsters): each for each in forecasts}
    runs = {rules: [made[rules, monsters] for monsters in encounters] for rules, _ in made}
    _at_most(MAX_LINES, list(runs), "lines")
    title = "How often the party wins" + (f", under {first.rules}" if len(runs) == 1 else "")
    figure, [axes] = figures.panels(title, [4.6])
    axes.axhline(SAFE, color=GREY, linestyle=":", linewidth=1)
    axes.set_title(figures.text(found.headlines[0] if found.headlines else "", 100), fontsize=9)
    series = [(rules, [each.win for each in run]) for rules, run in runs.items()]
    margins = [[each.interval for each in run] for run in runs.values()]
    figures.lines(axes, _sweep_axis(encounters), series, "Chance of winning, with its 95% interval", margins)
    return figures.saved(figure, form)


def _sweep_axis(encounters: list[str]) -> Axis:
    """The number that changes from one encounter to the next. A lone monster is written without one."""
    counts = [Counter(re.findall(r"(?<!\S)([0-9]+) ", each)) for each in encounters]
    steady = Counter({count: min(each[count] for each in counts) for count in counts[0]})
    swept = [next(iter(each - steady), "1") for each in counts]
    if len(set(swept)) < len(swept):
        return Axis("Encounter", encounters)
    return Axis(re.sub(rf"(?<!\S){swept[-1]} ", "N ", encounters[-1], count=1), swept)
