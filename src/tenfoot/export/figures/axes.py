"""Scales, grid lines, and the labels along them, which are thinned, wrapped or slanted until none touch."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, floor, inf, log10, sqrt
from typing import NamedTuple

from markupsafe import Markup

from tenfoot.export.figures.lettering import LINE, paragraph, shortened, text, widest, width_of, wrapped
from tenfoot.export.figures.panels import MARGIN, Chance, Panel
from tenfoot.export.svg import Point, number, path
from tenfoot.frozen import frozen

# The room on the left for a scale of percentages and its name.
GUTTER = 84
GAP = 8

_GRID = "#e5e5e5"
_MOST_TICKS = 25
_NARROWEST_WRAP = 80
_LONGEST_SLANT = 170


@frozen
class Axis:
    """`places` are where the values stand, if they are numbers."""

    name: str
    labels: Sequence[str]
    places: Sequence[int] | None = None


class Tick(NamedTuple):
    at: float
    label: str


@frozen
class Scale:
    """Puts the values from `low` to `high` at the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Chance) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + float(share) * (self.end - self.start)

    def round_values(self, most_steps: float, least_step: float = 0) -> list[float]:
        """The values on the scale that are multiples of 1, 2 or 5 times a power of ten."""
        rough = max((self.high - self.low) / max(1, most_steps), least_step)
        power = 10 ** floor(log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough * 0.999)
        return [step * count for count in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)]

    def percentages(self, most_steps: int = 5) -> list[Tick]:
        return [Tick(self(value), f"{value * 100:.3g}%") for value in self.round_values(most_steps)]

    def whole_numbers(self, wanted: Sequence[int] = ()) -> list[Tick]:
        """A tick at each number that is `wanted` if there is room for them all, or else at round numbers."""
        room = widest(f"{round(end):,}" for end in (self.low, self.high)) + GAP
        values: Sequence[float] = sorted(wanted)
        if not 0 < len(values) <= _MOST_TICKS or least_gap(map(self, values)) < room:
            values = self.round_values((self.end - self.start) / (room + 2 * GAP), least_step=1)
        return [Tick(self(value), f"{value:,}") for value in values]


def least_gap(places: Iterable[float]) -> float:
    return min((after - before for before, after in pairwise(places)), default=inf)


def upright_lines(
    places: Iterable[float], height: float, colour: str = _GRID, *, width: float = 1, dashes: str = ""
) -> Markup:
    strokes = "".join(f"M{number(x)} 0V{number(height)}" for x in places)
    return path(strokes, stroke=colour, width=width, stroke_dasharray=dashes)


def level_lines(places: Iterable[float], left: float, right: float, colour: str = _GRID, *, dashes: str = "") -> Markup:
    strokes = "".join(f"M{number(left)} {number(y)}H{number(right)}" for y in places)
    return path(strokes, stroke=colour, stroke_dasharray=dashes)


def name_on_the_left(name: str, height: float) -> Markup:
    return text(shortened(name, height), Point(MARGIN + LINE / 2, height / 2), degrees=90)


def chance_grid(scale: Scale, name: str, *, height: float, right: float, most_steps: int = 5) -> list[Markup]:
    """The two edges of a plot, with a scale of percentages up its left and a grid line from each."""
    ticks = scale.percentages(most_steps)
    return [
        name_on_the_left(name, height),
        *(text(tick.label, Point(GUTTER - GAP, tick.at), "end") for tick in ticks),
        level_lines([tick.at for tick in ticks], GUTTER, right),
        path(f"M{GUTTER} 0V{number(height)}H{number(right)}", stroke="ink"),
    ]


def labels_below(ticks: Sequence[Tick], width: float) -> Panel:
    """The marks and labels under a plot, in a chart of this width."""
    slot = min(least_gap(tick.at for tick in ticks), width)
    needed = widest(tick.label for tick in ticks) + GAP
    if all(tick.label.lstrip("-").replace(",", "").isdigit() for tick in ticks):
        return _level_labels(ticks[:: max(1, ceil(needed / slot))], inf, width)
    if slot >= min(needed, _NARROWEST_WRAP):
        return _level_labels(ticks, slot - GAP, width)
    return _slanted_labels(ticks[:: ceil(LINE * sqrt(2) / slot)])


def _level_labels(ticks: Sequence[Tick], room: float, width: float) -> Panel:
    parts, most_lines = [_marks(ticks)], 1
    for tick in ticks:
        lines = wrapped(tick.label, min(room, 2 * tick.at, 2 * (width - tick.at)), most_lines=3)
        parts.append(paragraph(lines, Point(tick.at, GAP + len(lines) * LINE / 2)))
        most_lines = max(most_lines, len(lines))
    return Panel(parts, GAP + most_lines * LINE)


def _slanted_labels(ticks: Sequence[Tick]) -> Panel:
    parts, longest = [_marks(ticks)], 0.0
    for tick in ticks:
        label = shortened(tick.label, min(_LONGEST_SLANT, (tick.at - GAP) * sqrt(2)))
        parts.append(text(label, Point(tick.at, GAP + 4), "end", degrees=45))
        longest = max(longest, width_of(label))
    return Panel(parts, LINE + longest / sqrt(2))


def _marks(ticks: Sequence[Tick]) -> Markup:
    return upright_lines([tick.at for tick in ticks], 5, "ink")
