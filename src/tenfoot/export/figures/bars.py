"""Charts with a named row for each thing: bars for chances, and whiskers for the differences between them."""

from collections.abc import Sequence

from markupsafe import Markup

from tenfoot.export.figures.axes import GAP, Scale, Tick, labels_below, level_lines, upright_lines
from tenfoot.export.figures.lettering import paragraph, text, widest, width_of, wrapped
from tenfoot.export.figures.panels import GREY, MARGIN, VERMILION, Chance, Panel, caption, stacked
from tenfoot.export.svg import Point, box, element, number, path
from tenfoot.frozen import frozen
from tenfoot.words import percent

_ROW = 42
_THICKNESS = 26


@frozen
class Bar:
    label: str
    chance: Chance
    colour: str


@frozen
class Difference:
    """`change` is one chance less another."""

    label: str
    change: float
    interval: tuple[float, float]


@frozen
class Bars:
    measure: str
    rows: Sequence[Bar]
    heading: str = ""

    def plotted(self, left: float, right: float) -> tuple[list[Tick], list[Markup]]:
        scale = Scale(0, 1, left, right - width_of(">99.9%") - GAP)
        parts = []
        for place, bar in enumerate(self.rows):
            end, y = scale(bar.chance), _middle(place)
            parts.append(path(box(left, y - _THICKNESS / 2, end - left, _THICKNESS), fill=bar.colour))
            parts.append(text(percent(bar.chance), Point(end + GAP, y), "start"))
        return scale.percentages(), [*parts, upright_lines([left], _ROW * len(self.rows), "ink")]


@frozen
class Differences:
    measure: str
    rows: Sequence[Difference]
    heading: str = ""

    def plotted(self, left: float, right: float) -> tuple[list[Tick], list[Markup]]:
        points = [100 * end for row in self.rows for end in row.interval]
        scale = Scale(min(-1, *points), max(1, *points), left + MARGIN, right - MARGIN)
        parts = [upright_lines([scale(0)], _ROW * len(self.rows), GREY)]
        for place, row in enumerate(self.rows):
            low, high = (number(scale(100 * end)) for end in row.interval)
            y = _middle(place)
            whisker = f"M{low} {number(y - 7)}v14m0 -7H{high}m0 -7v14"
            parts.append(path(whisker, stroke=VERMILION, width=2))
            parts.append(element("circle", fill=VERMILION, cx=scale(100 * row.change), cy=y, r=5))
        return scale.whole_numbers(), parts


def row_panels(groups: Sequence[Bars | Differences], width: float) -> list[Panel]:
    """A panel for each group. Their plots line up, to the right of the longest label in any."""
    all_labels = [[wrapped(row.label, 0.42 * width, most_lines=2) for row in group.rows] for group in groups]
    left = MARGIN + widest(line for labels in all_labels for lines in labels for line in lines) + GAP
    right = width - MARGIN
    panels = []
    for group, labels in zip(groups, all_labels, strict=True):
        ticks, marks = group.plotted(left, right)
        height = _ROW * len(group.rows)
        parts = [upright_lines([tick.at for tick in ticks], height), *marks, level_lines([height], left, right, "ink")]
        for place, lines in enumerate(labels):
            parts.append(paragraph(lines, Point(left - GAP, _middle(place)), "end"))
        heading, measure = caption(group.heading, left, right), caption(group.measure, left, right)
        panels.append(stacked([heading, Panel(parts, height), labels_below(ticks, width), measure]))
    return panels


def _middle(row: int) -> float:
    return _ROW * (row + 0.5)
