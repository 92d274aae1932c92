"""A column for the chance of each total, and a line at their mean."""

from collections.abc import Mapping

from tenfoot.export.figures.axes import GUTTER, Scale, chance_grid, labels_below, least_gap, upright_lines
from tenfoot.export.figures.lettering import LINE, text, width_of
from tenfoot.export.figures.panels import BLUE, MARGIN, VERMILION, Chance, Panel, caption, stacked
from tenfoot.export.svg import Point, box, path

_HEIGHT = 340
_WIDEST = 90
# Gaps between columns that are closer than this would only shimmer.
_CLOSEST_APART = 5


def columns(chances: Mapping[int, Chance], mean: float, *, name: str, measure: str, width: float) -> Panel:
    totals, right = sorted(chances), width - MARGIN
    gap = least_gap(totals) if len(totals) > 1 else 1
    inset = width_of(f"{totals[-1]:,}") / 2
    across = Scale(totals[0] - gap / 2, totals[-1] + gap / 2, GUTTER + inset, right - inset)
    up = Scale(0, min(1, 1.08 * float(max(chances.values()))), _HEIGHT, 0)
    apart = across(totals[0] + gap) - across(totals[0])
    thickness = min(0.8 * apart, _WIDEST) if apart >= _CLOSEST_APART else apart + 1

    # Where many totals share a place, only the tallest can be seen.
    tops: dict[float, float] = {}
    for total, chance in chances.items():
        x = round(across(total), 1)
        tops[x] = min(up(float(chance)), tops.get(x, _HEIGHT))
    outline = "".join(box(x - thickness / 2, top, thickness, _HEIGHT - top) for x, top in tops.items())
    plot = [
        *chance_grid(up, measure, height=_HEIGHT, right=right, most_steps=8),
        path(outline, fill=BLUE),
        upright_lines([across(mean)], _HEIGHT, VERMILION, width=2, dashes="7 4"),
    ]

    words = f"mean {round(mean, 2):,.10g}"
    above_the_line = Point(min(across(mean), right - width_of(words) / 2), LINE / 2)
    mean_label = Panel([text(words, above_the_line, ink=VERMILION)], LINE + 2)
    below = labels_below(across.whole_numbers(totals), width)
    return stacked([mean_label, Panel(plot, _HEIGHT), below, caption(name, GUTTER, right)])
