"""Chances across two ranges, as a grid of colours that grow lighter with the chance."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from markupsafe import Markup

from tenfoot.export.figures.axes import GAP, Axis, Scale, Tick, labels_below, name_on_the_left
from tenfoot.export.figures.lettering import LINE, SIZE, shortened, text, widest, width_of
from tenfoot.export.figures.panels import MARGIN, Chance, Panel, caption, stacked
from tenfoot.export.svg import Point, box, element, path
from tenfoot.words import percent

# Red, green and blue at no chance, an even chance and certainty. Blue to yellow reads with any colour vision.
_NEVER, _EVENS, _ALWAYS = (0, 34, 78), (120, 120, 116), (254, 232, 56)
_ROW = 28
_LEAST_HEIGHT, _MOST_HEIGHT = 150, 600
_SMALLEST_FIGURES = 9


def heat_map(across: Axis, down: Axis, chances: Sequence[Sequence[Chance]], heading: str, width: float) -> Panel:
    """`chances` has a row for each label of `down`."""
    names = [shortened(label, 0.28 * width) for label in down.labels]
    left, right = MARGIN + LINE + GAP + widest(names) + GAP, width - MARGIN
    height = min(max(_LEAST_HEIGHT, _ROW * len(names)), _MOST_HEIGHT)
    cell = Point((right - left) / len(across.labels), height / len(names))
    size = min(SIZE - 1, cell.y - 2, (cell.x - 2) / width_of("100", size=1))

    cells: dict[str, list[str]] = defaultdict(list)
    figures = []
    for row, row_chances in enumerate(chances):
        for column, chance in enumerate(row_chances):
            x, y = left + column * cell.x, row * cell.y
            # Edges are on whole pixels, so that no seam shows between cells.
            wide, tall = round(x + cell.x) - round(x), round(y + cell.y) - round(y)
            cells[_colour(float(chance))].append(box(round(x), round(y), wide, tall))
            if size >= _SMALLEST_FIGURES:
                words, ink = percent(chance, 0).removesuffix("%"), "black" if chance > 0.5 else "white"
                figures.append(text(words, Point(x + cell.x / 2, y + cell.y / 2), size=size, ink=ink))

    parts = [path("".join(boxes), fill=colour, shape_rendering="crispEdges") for colour, boxes in cells.items()]
    parts += [*figures, name_on_the_left(down.name, height)]
    for row in range(0, len(names), ceil(LINE / cell.y)):
        parts.append(text(names[row], Point(left - GAP, (row + 0.5) * cell.y), "end"))
    ticks = [Tick(left + (column + 0.5) * cell.x, label) for column, label in enumerate(across.labels)]
    above, below = caption(heading, left, right), caption(across.name, left, right)
    return stacked([above, Panel(parts, height), labels_below(ticks, width), below])


def colour_key(measure: str, width: float) -> Panel:
    scale = Scale(0, 1, width / 2 - 180, width / 2 + 180)
    stops = [element("stop", offset=chance, stop_color=_colour(chance)) for chance in (0, 0.5, 1)]
    strip: list[Markup] = [
        element("linearGradient", stops, id="chances"),
        path(box(scale.start, 0, scale.end - scale.start, 14), fill="url(#chances)"),
    ]
    return stacked([Panel(strip, 14), labels_below(scale.percentages(), width), caption(measure, 0, width)])


def _colour(chance: float) -> str:
    start, end, share = (_NEVER, _EVENS, 2 * chance) if chance < 0.5 else (_EVENS, _ALWAYS, 2 * chance - 1)
    return "#" + bytes(round(low + share * (high - low)) for low, high in zip(start, end, strict=True)).hex()
