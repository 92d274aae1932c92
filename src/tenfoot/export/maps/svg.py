"""What both kinds of map share: the marks for doors and the party, and the SVG that holds a drawing."""

from collections.abc import Iterable
from dataclasses import field

from markupsafe import Markup

from tenfoot.adventures.maps import MapExit
from tenfoot.export.output_files import MAKER
from tenfoot.export.svg import INKS, NAMESPACE, Point, box, element, number, path
from tenfoot.frozen import frozen

SQUARE = 20
MARGIN = 36
SMALLEST = 240

_FONT = "'Iowan Old Style', 'Palatino Linotype', Palatino, P052, Georgia, serif"


_ORIGIN = Point(0, 0)


@frozen
class Drawing:
    """Its parts lie between the origin and its `size`. `party` is where the party is, if they are on it."""

    parts: list[Markup] = field(default_factory=list)
    size: Point = _ORIGIN
    party: Point | None = None

    def above(self, other: "Drawing") -> "Drawing":
        top = self.size.y + MARGIN
        size = Point(max(self.size.x, other.size.x), top + other.size.y)
        party = self.party or (other.party and Point(other.party.x, other.party.y + top))
        return Drawing([*self.parts, element("g", other.parts, transform=f"translate(0 {number(top)})")], size, party)


def label(words: str, at: Point, size: float, *, ink: str = "ink", bold: bool = False) -> Markup:
    """Words centred on a point."""
    weight = "bold" if bold else ""
    return element("text", words, fill=ink, x=at.x, y=at.y + size * 0.35, font_size=size, font_weight=weight)


def party_mark(at: Point) -> Markup:
    ring = element("circle", fill="none", stroke="accent", cx=at.x, cy=at.y, r=7.5, stroke_width=1.5)
    return element(
        "g", [element("title", "The party"), ring, element("circle", fill="accent", cx=at.x, cy=at.y, r=4.5)]
    )


def monster_mark(at: Point) -> Markup:
    """Crossed swords."""
    d = f"M{number(at.x - 4)} {number(at.y - 4)}l8 8m0 -8l-8 8m-0.5 -3.5l4 4m1 0l4 -4"
    return element("g", [element("title", "Monsters"), path(d, stroke="accent", width=1.3, stroke_linecap="round")])


def door_mark(way: MapExit, at: Point, degrees: float) -> Markup:
    """The usual sign for a kind of exit. With no turning, it is passed from west to east."""
    if way.secret:
        wall = path(box(-5.5, -9, 11, 18), fill="floor", stroke="ink", width=1.3)
        turned = element("g", [wall], transform=f"translate({number(at.x)} {number(at.y)}) rotate({number(degrees)})")
        return turned + label("S", at, 11, ink="accent" if way.shut else "ink", bold=True)
    jambs = path("M0 -10v4M0 10v-4", stroke="ink", width=3)
    signs = {
        "door": [jambs, path(box(-3, -6, 6, 12), fill="ink" if way.shut else "floor", stroke="ink", width=1.3)],
        "arch": [jambs],
        "portcullis": [path("M0 -6v12.1", stroke="ink", width=2.6, stroke_dasharray="0 4", stroke_linecap="round")],
        "stairs": [path("M-7 -8v16M-3.5 -6.8v13.6M0 -5.6v11.2M3.5 -4.4v8.8M7 -3.2v6.4", stroke="ink", width=1.1)],
    }
    if (sign := signs.get("door" if way.shut and way.kind != "portcullis" else way.kind)) is None:
        return Markup()
    return element("g", sign, transform=f"translate({number(at.x)} {number(at.y)}) rotate({number(degrees)})")


def room_link(key: str, name: str, parts: Iterable[Markup]) -> Markup:
    """Groups the parts of a room, so that a page can tell which is tapped."""
    return element("g", [element("title", f"{key}. {name}".strip()), *parts] if key else parts, data_room=key)


def as_element(title: str, drawing: Drawing, *, style: str = "", captioned: bool = False) -> Markup:
    width, height = (max(SMALLEST, each + 2 * MARGIN) for each in drawing.size)
    left, top = (drawing.size.x - width) / 2, (drawing.size.y - height) / 2
    parts = [element("title", title), *([element("style", Markup(style))] if style else [])]
    caption = []
    if captioned:
        size = min(20, 1.7 * width / max(1, len(title)))
        caption, top, height = [label(title, Point(left + width / 2, top - 6), size, bold=True)], top - 30, height + 30
        parts.append(path(box(left, top, width, height), fill="paper"))
    parts += [*caption, *(drawing.parts or [label("Nothing is mapped yet.", Point(0, 0), 14)])]
    extent = " ".join(map(number, (left, top, width, height)))
    return element(
        "svg",
        parts,
        xmlns=NAMESPACE,
        viewBox=extent,
        data_extent=extent,
        role="img",
        font_family=_FONT,
        text_anchor="middle",
        data_party=" ".join(map(number, drawing.party or ())),
    )


def as_file(title: str, drawing: Drawing) -> str:
    night = "".join(
        f".{paint}-{ink}{{{paint}:{dark}}}" for ink, (_, dark) in INKS.items() for paint in ("fill", "stroke")
    )
    style = f"@media screen and (prefers-color-scheme:dark){{{night}}}"
    return f"<!-- {MAKER} -->\n{as_element(title, drawing, style=style, captioned=True)}\n"
