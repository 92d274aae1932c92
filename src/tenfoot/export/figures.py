"""The kinds of chart, in colours and shapes that tell series apart with any colour vision."""

import io
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle
from math import ceil
from typing import Any, Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import PercentFormatter

from tenfoot.export.outputs import MAKER
from tenfoot.frozen import frozen
from tenfoot.words import percent, printable

Chance = Fraction | float

# Okabe and Ito's palette, without its yellow, which is faint on white.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, GREY = COLOURS = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555",
)  # fmt: skip
_MARKERS = "osD^vPX*"
_DASHES = ("-", "--", "-.", ":")
_MOST_TICKS = 25
WIDTH = 8


@frozen
class Axis:
    """`places` are where the values stand, if they are numbers."""

    name: str
    labels: Sequence[str]
    places: Sequence[int] | None = None


def text(words: str, width: int = 80, lines: int = 3) -> str:
    """Users' words, wrapped. Left as they are, a pair of dollar signs would start a formula."""
    return textwrap.fill(printable(words), width, max_lines=lines, placeholder="…").replace("$", r"\$")


def panels(title: str, heights: Sequence[float], across: int = 1, width: float = WIDTH) -> tuple[Figure, list[Axes]]:
    """A figure with a panel of each height, in inches."""
    rows = [max(heights[start : start + across]) for start in range(0, len(heights), across)]
    figure = Figure(
        figsize=(width + 3 * (across - 1), sum(rows) + 0.8), layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.1)
    )
    figure.suptitle(text(title, int(10 * width)), fontweight="bold")
    grid = figure.add_gridspec(len(rows), across, height_ratios=rows)
    made = [figure.add_subplot(grid[divmod(place, across)]) for place in range(len(heights))]
    for axes in made:
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
    return figure, made


def saved(figure: Figure, form: Literal["png", "svg"]) -> bytes:
    file = io.BytesIO()
    metadata = {"Software": MAKER} if form == "png" else {"Creator": MAKER, "Date": None}
    figure.savefig(file, format=form, dpi=150, metadata=metadata)
    return file.getvalue()


def bars_height(count: int) -> float:
    return 0.9 + 0.4 * count


def bars(axes: Axes, rows: Sequence[tuple[str, Chance, str]], name: str, title: str = "") -> None:
    """Each row is a label, a chance and a colour."""
    labels, chances, colours = zip(*rows, strict=True)
    drawn = axes.barh(range(len(rows)), [float(chance) for chance in chances], 0.65, color=colours)
    axes.bar_label(drawn, [percent(chance) for chance in chances], padding=4)
    axes.set_yticks(range(len(rows)), [text(label, 36, 2) for label in labels])
    axes.set(xlim=(0, 1.09), ylim=(len(rows) - 0.4, -0.6), xlabel=name, title=text(title, 60))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color="#e5e5e5")


def differences(axes: Axes, rows: Sequence[tuple[str, float, tuple[float, float]]], name: str, title: str) -> None:
    """Each row is a label, a difference between two chances, and its interval."""
    for place, (_, difference, (low, high)) in enumerate(rows):
        reach = [[(difference - low) * 100], [(high - difference) * 100]]
        axes.errorbar(difference * 100, place, xerr=reach, fmt="o", color=VERMILION, capsize=5)
    axes.axvline(0, color=GREY)
    axes.set_yticks(range(len(rows)), [text(label, 36, 2) for label, _, _ in rows])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=text(name))
    axes.set_title(text(title, 70), fontsize=9)
    axes.grid(axis="x", color="#e5e5e5")


def lines(
    axes: Axes,
    along: Axis,
    series: Sequence[tuple[str, Sequence[Chance | None]]],
    name: str,
    margins: Sequence[Sequence[tuple[float, float]]] = (),
) -> None:
    """`margins` are the ends of an interval, for each point of each series. A chance of None has no point."""
    places = along.places or range(len(along.labels))
    drawn = []
    for number, ((_, chances), colour, marker, dashes) in enumerate(
        zip(series, cycle(COLOURS), cycle(_MARKERS), cycle(_DASHES))
    ):
        points = sorted((at, float(each)) for at, each in zip(places, chances, strict=True) if each is not None)
        # Hollow markers let a line show through another that lies on top of it.
        style: dict[str, Any] = {"marker": marker, "fillstyle": "none", "markevery": ceil(len(points) / 40)}
        drawn += axes.plot(*zip(*points, strict=True), color=colour, linestyle=dashes, linewidth=1.8, **style)
        if margins:
            lows, highs = zip(*margins[number], strict=True)
            axes.fill_between(places, lows, highs, color=colour, alpha=0.2, linewidth=0)
    if len(places) <= _MOST_TICKS or not along.places:
        _ticks(axes.xaxis, places, along.labels, room=90)
    axes.set(ylim=(-0.03, 1.03), xlabel=text(along.name), ylabel=name)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(color="#e5e5e5")
    if len(series) > 1:
        labels = [text(label, 45, 2) for label, _ in series]
        across = max(1, min(5, int(11.25 * axes.figure.bbox.width / axes.figure.dpi) // (max(map(len, labels)) + 8)))
        axes.figure.legend(drawn, labels, loc="outside lower center", ncols=across, frameon=False, handlelength=3)


def heat_map(axes: Axes, across: Axis, down: Axis, chances: Sequence[Sequence[Chance]], title: str) -> Any:
    image = axes.imshow([list(map(float, row)) for row in chances], "cividis", aspect="auto", vmin=0, vmax=1)
    _ticks(axes.xaxis, range(len(across.labels)), across.labels, room=55)
    _ticks(axes.yaxis, range(len(down.labels)), down.labels, room=10_000)
    axes.set(xlabel=text(across.name), ylabel=text(down.name, 40), title=text(title, 50))
    axes.spines[:].set_visible(False)
    if max(len(across.labels), len(down.labels)) <= _MOST_TICKS:
        size = 9 if len(across.labels) <= 12 else 7
        for y, row in enumerate(chances):
            for x, chance in enumerate(row):
                words, ink = percent(chance, 0).removesuffix("%"), "black" if chance > 0.5 else "white"
                axes.text(x, y, words, ha="center", va="center", color=ink, fontsize=size, in_layout=False)
    return image


def colour_key(figure: Figure, image: Any, made: Sequence[Axes], name: str) -> None:
    figure.colorbar(image, ax=made, format=PercentFormatter(1), label=name, aspect=30)


def _ticks(axis: Any, places: Sequence[int], labels: Sequence[str], room: int) -> None:
    """`room` is how many letters fit along the axis before its labels must slant."""
    step = ceil(len(places) / _MOST_TICKS)
    shown = [text(label, 24, 1) for label in labels[::step]]
    crowded = len(shown) * max(map(len, shown)) > room
    axis.set_ticks(places[::step], shown, **({"rotation": 35, "ha": "right"} if crowded else {}))
