"""A chart is a stack of panels, each as wide as the chart and as tall as it needs to be."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from markupsafe import Markup

from tenfoot.export.figures.lettering import FONT, LINE, SIZE, paragraph, wrapped
from tenfoot.export.output_files import MAKER
from tenfoot.export.svg import NAMESPACE, Point, box, element, number, path
from tenfoot.frozen import frozen

Chance = Fraction | float

WIDTH = 800
MARGIN = 14

# Okabe and Ito's palette, which tells series apart with any colour vision. Its yellow is too faint on white.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, GREY = COLOURS = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555",
)  # fmt: skip

_TITLE_SIZE = 17
_BOLDER = 1.1


@frozen
class Panel:
    """Its parts lie between 0 and its `height`."""

    parts: Sequence[Markup] = ()
    height: float = 0


def stacked(panels: Iterable[Panel], gap: float = 0) -> Panel:
    """One under another. An empty panel takes no room."""
    parts, top = [], 0.0
    for panel in panels:
        if panel.parts:
            parts.append(element("g", panel.parts, transform=f"translate(0 {number(top)})"))
            top += panel.height + gap
    return Panel(parts, top - gap if parts else 0)


def side_by_side(panels: Sequence[Panel], each_width: float) -> Panel:
    parts = [
        element("g", panel.parts, transform=f"translate({number(place * each_width)} 0)")
        for place, panel in enumerate(panels)
    ]
    return Panel(parts, max(panel.height for panel in panels))


def caption(words: str, left: float, right: float, *, size: float = SIZE) -> Panel:
    """A heading or the name of an axis, centred between `left` and `right`."""
    lines = wrapped(words, right - left, most_lines=3, size=size)
    height = len(lines) * LINE * size / SIZE + 6
    return Panel([paragraph(lines, Point((left + right) / 2, height / 2), size=size)], height) if lines else Panel()


def as_file(title: str, panels: Iterable[Panel], width: float) -> str:
    """A whole SVG file, on white. It holds no style or script, so that any viewer and any page can show it."""
    inset = MARGIN + width * (1 - 1 / _BOLDER) / 2
    heading = caption(title, inset, width - inset, size=_TITLE_SIZE)
    bold = Panel([element("g", [part], font_weight="bold") for part in heading.parts], heading.height)
    whole = stacked([bold, *panels], gap=10)
    height = round(whole.height + 2 * MARGIN)
    parts = [
        element("title", title or "A chart"),
        path(box(0, 0, width, height), fill="paper"),
        element("g", whole.parts, transform=f"translate(0 {MARGIN})"),
    ]
    extent = f"0 0 {number(width)} {height}"
    svg = element("svg", parts, xmlns=NAMESPACE, width=width, height=height, viewBox=extent, font_family=FONT)
    return f"<!-- {MAKER} -->\n{svg}\n"
