"""The pen that maps and charts are drawn with: SVG's elements, and the inks that they share."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup, escape

from tenfoot.words import printable

NAMESPACE = "http://www.w3.org/2000/svg"

# Each ink by day and by night. An element has the day's as an attribute, and the ink's name as a class.
INKS = {
    "paper": ("#ffffff", "#14110e"),
    "floor": ("#ffffff", "#3a3228"),
    "unexplored": ("#e6e4df", "#1f1b16"),
    "grid": ("#b3bfcb", "#5b5040"),
    "ink": ("#1d1a16", "#eee4d0"),
    "hatch": ("#57524b", "#7d705b"),
    "accent": ("#a3300f", "#eab05a"),
}


class Point(NamedTuple):
    x: float
    y: float


def number(value: float) -> str:
    return f"{value + 0:.1f}".removesuffix(".0").replace("-0", "0", abs(value) < 0.05)


def element(
    name: str, inside: str | Iterable[Markup] = "", *, fill: str = "", stroke: str = "", **attributes: str | float
) -> Markup:
    """`fill` and `stroke` are inks, or else SVG's own values. All that is not Markup is escaped."""
    paints = {"fill": fill, "stroke": stroke}
    classes = [f"{paint}-{ink}" for paint, ink in paints.items() if ink in INKS]
    given = {paint: INKS[ink][0] if ink in INKS else ink for paint, ink in paints.items()} | {
        "class": " ".join(classes)
    }
    given |= {each.replace("_", "-"): v if isinstance(v, str) else number(v) for each, v in attributes.items()}
    written = Markup().join(Markup(' {}="{}"').format(*each) for each in given.items() if each[1])
    body = Markup(printable(escape(inside))) if isinstance(inside, str) else Markup().join(inside)
    return Markup("<{0}{1}>{2}</{0}>" if body else "<{0}{1}/>").format(name, written, body)


def path(d: str, *, fill: str = "none", stroke: str = "", width: float = 1, **attributes: str | float) -> Markup:
    pen: dict[str, str | float] = {"stroke_width": width} if stroke else {}
    return element("path", "", fill=fill, stroke=stroke, d=d, **pen, **attributes) if d else Markup()


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{number(x)} {number(y)}h{number(width)}v{number(height)}h{number(-width)}z"


def ellipse(x: float, y: float, width: float, height: float) -> str:
    arc = f"a{number(width / 2)} {number(height / 2)} 0 0 1"
    return f"M{number(x)} {number(y + height / 2)}{arc} {number(width)} 0{arc} {number(-width)} 0z"


def polyline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)
