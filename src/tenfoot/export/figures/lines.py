"""Chances across a range. Each line has its own colour, dashes and marker, and the legend is under the plot."""

from collections.abc import Sequence
from math import ceil

from markupsafe import Markup

from tenfoot.export.figures.axes import (
    GAP,
    GUTTER,
    Axis,
    Scale,
    Tick,
    chance_grid,
    labels_below,
    level_lines,
    upright_lines,
)
from tenfoot.export.figures.lettering import LINE, paragraph, widest, wrapped
from tenfoot.export.figures.panels import COLOURS, GREY, MARGIN, Chance, Panel, caption, stacked
from tenfoot.export.svg import Point, path, polyline
from tenfoot.frozen import frozen

_DASHES = ("", "9 4", "11 4 2 4", "2 4")
# Each is drawn from its centre: a circle, square, diamond, two triangles, a plus, a cross and an hourglass.
_MARKERS = (
    "m-4.5 0a4.5 4.5 0 0 1 9 0a4.5 4.5 0 0 1 -9 0z",
    "m-4 -4h8v8h-8z",
    "m0 -6l6 6l-6 6l-6 -6z",
    "m0 -5.5l5 9h-10z",
    "m0 5.5l5 -9h-10z",
    "m-6 0h12m-6 -6v12",
    "m-4.5 -4.5l9 9m0 -9l-9 9",
    "m-4 -5h8l-8 10h8z",
)
_MOST_MARKERS = 40
_SAMPLE = 42


@frozen
class Curve:
    """A chance of None has no point. `intervals` are drawn as a band, with two ends for each point."""

    label: str
    chances: Sequence[Chance | None]
    intervals: Sequence[tuple[float, float]] = ()


def line_panel(
    along: Axis, lines: Sequence[Curve], measure: str, width: float, threshold: float | None = None
) -> Panel:
    """`threshold` is a chance to mark with a dotted line."""
    height, right = max(300, 0.45 * width), width - MARGIN
    up = Scale(0, 1, height - 10, 10)
    if along.places:
        inset = max(20, widest(along.labels) / 2)
        across = Scale(min(along.places), max(along.places), GUTTER + inset, right - inset)
        places, ticks = list(map(across, along.places)), across.whole_numbers(along.places)
    else:
        across = Scale(-0.5, len(along.labels) - 0.5, GUTTER, right)
        places = [across(place) for place in range(len(along.labels))]
        ticks = list(map(Tick, places, along.labels))

    parts = [upright_lines([tick.at for tick in ticks], height), *chance_grid(up, measure, height=height, right=right)]
    if threshold is not None:
        parts.append(level_lines([up(threshold)], GUTTER, right, GREY, dashes="2 3"))
    for order, line in enumerate(lines):
        if line.intervals:
            parts.append(_band(order, places, line.intervals, up))
        points = sorted(Point(x, up(each)) for x, each in zip(places, line.chances, strict=True) if each is not None)
        parts.append(_stroke(order, points, marked=points[:: ceil(len(points) / _MOST_MARKERS)]))
    legend = _legend([line.label for line in lines], width) if len(lines) > 1 else Panel()
    return stacked([Panel(parts, height), labels_below(ticks, width), caption(along.name, GUTTER, right), legend])


def _legend(labels: Sequence[str], width: float) -> Panel:
    """As many columns as fit. The chart grows to hold the rows, so the plot keeps its size."""
    room, beside_words = width - 2 * MARGIN, _SAMPLE + 3 * GAP
    entries = [wrapped(label, room - beside_words, most_lines=2) for label in labels]
    column = widest(line for entry in entries for line in entry) + beside_words
    in_a_row = max(1, min(len(entries), int(room // column)))
    left = (width - in_a_row * column) / 2 + GAP
    parts, top = [], GAP
    for first in range(0, len(entries), in_a_row):
        row = entries[first : first + in_a_row]
        height = LINE * max(1, *map(len, row)) + 4
        for place, entry in enumerate(row):
            x, y = left + place * column, top + height / 2
            parts.append(_stroke(first + place, [Point(x, y), Point(x + _SAMPLE, y)], [Point(x + _SAMPLE / 2, y)]))
            parts.append(paragraph(entry, Point(x + _SAMPLE + GAP, y), "start"))
        top += height
    return Panel(parts, top)


def _stroke(order: int, points: Sequence[Point], marked: Sequence[Point]) -> Markup:
    """Markers are hollow, so that a line shows through another that lies on top of it."""
    colour, dashes, marker = (choices[order % len(choices)] for choices in (COLOURS, _DASHES, _MARKERS))
    line = path(polyline(points), stroke=colour, width=2.4, stroke_dasharray=dashes, stroke_linejoin="round")
    return line + path("".join(polyline([point]) + marker for point in marked), stroke=colour, width=1.4)


def _band(order: int, places: Sequence[float], intervals: Sequence[tuple[float, float]], up: Scale) -> Markup:
    ends = sorted(zip(places, intervals, strict=True))
    lows = [Point(x, up(low)) for x, (low, _) in ends]
    highs = [Point(x, up(high)) for x, (_, high) in ends]
    return path(polyline([*lows, *reversed(highs)]) + "z", fill=COLOURS[order % len(COLOURS)], fill_opacity=0.2)
