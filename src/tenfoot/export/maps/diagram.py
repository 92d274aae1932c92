"""A map of rooms that have no floor plan: a box for each, and a passage for each way between two."""

import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import atan2, degrees, hypot
from string import ascii_uppercase
from typing import NamedTuple

from markupsafe import Markup

from tenfoot.adventures.adventure import Cell
from tenfoot.adventures.maps import Map, MapExit, MapRoom
from tenfoot.export.maps import layout, svg
from tenfoot.export.maps.layout import STEPS
from tenfoot.export.maps.svg import Drawing
from tenfoot.export.svg import Point, box, path, polyline

_BOX, _SPACING = Point(92, 56), Point(148, 112)
_WALL, _PASSAGE, _STUB, _SIDE_BY_SIDE = 2.6, 12, 22, 22
_NAME_WIDTH, _NAME_LINES = 17, 2

# Where each of a room's exits leads, and its direction.
_Exits = tuple[tuple[int | None, str | None], ...]


class _Way(NamedTuple):
    """A passage, and the place and the angle of its door. One that leads off the map has an open end."""

    d: str
    exit: MapExit
    door: Point
    degrees: float
    open_end: str = ""


def diagram(chart: Map) -> Drawing:
    rooms = {place: room for place, room in enumerate(chart.rooms) if not room.floor}
    if not rooms:
        return Drawing()
    exits = tuple((place, tuple((way.to, way.direction) for way in room.exits)) for place, room in rooms.items())
    cells = _placed(exits, grows=chart.grows)
    (west, east), (north, south) = ((min(each), max(each)) for each in zip(*cells.values(), strict=True))
    centres = {
        place: Point((cell.x - west) * _SPACING.x + _BOX.x / 2, (cell.y - north) * _SPACING.y + _BOX.y / 2)
        for place, cell in cells.items()
    }
    taken = set(cells.values())
    ways = [way for place, room in rooms.items() for way in _ways(place, room, cells, centres, taken)]
    parts = [
        *(
            path(way.d, stroke="ink", width=_PASSAGE + 2 * 1.6)
            + path(way.d + way.open_end, stroke="floor", width=_PASSAGE)
            for way in ways
        ),
        *(_room(room, centres[place], place) for place, room in rooms.items()),
        *(svg.door_mark(way.exit, way.door, way.degrees) for way in ways),
    ]
    size = Point((east - west) * _SPACING.x + _BOX.x, (south - north) * _SPACING.y + _BOX.y)
    return Drawing(parts, size, next((centres[place] for place, room in rooms.items() if room.here), None))


@lru_cache(maxsize=4)
def _placed(exits: tuple[tuple[int, _Exits], ...], *, grows: bool) -> Mapping[int, Cell]:
    """The place of each room. It depends only on their exits, so a move or a fight does not lay them out again."""
    rooms = dict(exits)
    steps = {place: [STEPS[way] for _, way in ways if way in STEPS] for place, ways in exits}
    links = {place: {to: STEPS.get(way or "") for to, way in reversed(ways) if to in rooms} for place, ways in exits}
    in_order = {place: dict(sorted(linked.items())) for place, linked in links.items()}
    return (layout.as_it_grew if grows else layout.tidily)(in_order, steps)


def _ways(
    place: int, room: MapRoom, cells: Mapping[int, Cell], centres: Mapping[int, Point], taken: set[Cell]
) -> Iterator[_Way]:
    """Each passage is drawn from the earlier of its two rooms."""
    here, by_room, used = cells[place], dict[int, list[MapExit]](), list[Cell]()
    for way in room.exits:
        if way.to is not None and way.to in cells:
            by_room.setdefault(way.to, []).append(way)
    for other, exits in by_room.items():
        there = cells[other]
        used.append(Cell(*((far > near) - (far < near) for near, far in zip(here, there, strict=True))))
        bends = any(cell in taken for cell in layout.cells_between(here, there))
        for at, way in enumerate(exits if place < other else ()):
            yield _passage(way, centres[place], centres[other], _SIDE_BY_SIDE * (at - (len(exits) - 1) / 2), bends)
    leaving = [way for way in room.exits if way.to is None or way.to not in cells]
    for way in sorted(leaving, key=lambda way: way.direction not in STEPS):
        step = STEPS.get(way.direction or "") or min(STEPS.values(), key=used.count)
        times = used.count(step)
        used.append(step)
        yield _stub(way, centres[place], step, _SIDE_BY_SIDE * ((times + 1) // 2) * (-1) ** times)


def _passage(way: MapExit, start: Point, end: Point, aside: float, bends: bool) -> _Way:
    """One that `bends` goes around the rooms that lie between its ends."""
    across, down = end.x - start.x, end.y - start.y
    normal = Point(-down / hypot(across, down), across / hypot(across, down))
    start, end = (Point(each.x + normal.x * aside, each.y + normal.y * aside) for each in (start, end))
    bulge = bends * (abs(normal.x) * _SPACING.x + abs(normal.y) * _SPACING.y) / 2
    door = Point((start.x + end.x) / 2 + normal.x * bulge, (start.y + end.y) / 2 + normal.y * bulge)
    points = [start, end]
    if bends:
        along = Point(normal.y * bulge, -normal.x * bulge)
        points[1:1] = [
            Point(start.x + normal.x * bulge + along.x, start.y + normal.y * bulge + along.y),
            Point(end.x + normal.x * bulge - along.x, end.y + normal.y * bulge - along.y),
        ]
    return _Way(polyline(points), way, door, degrees(atan2(down, across)))


def _stub(way: MapExit, centre: Point, step: Cell, aside: float) -> _Way:
    unit = Point(step.x / hypot(*step), step.y / hypot(*step))
    wall = Point(centre.x + step.x * _BOX.x / 2 - unit.y * aside, centre.y + step.y * _BOX.y / 2 + unit.x * aside)
    inside, door, end, beyond = (
        Point(wall.x + unit.x * far, wall.y + unit.y * far) for far in (-10, 11, _STUB, _STUB + 1)
    )
    return _Way(polyline([inside, end]), way, door, degrees(atan2(step.y, step.x)), polyline([end, beyond]))


def _room(room: MapRoom, centre: Point, place: int) -> Markup:
    """One that has no key is lettered in the order of the list, so that players can speak of it."""
    x, y = centre
    outline = box(x - _BOX.x / 2, y - _BOX.y / 2, *_BOX)
    fill, wall = "unexplored" if room.unexplored else "floor", "accent" if room.here else "ink"
    parts = [path(outline, fill=fill, stroke=wall, width=_WALL)]
    lines = textwrap.wrap(room.name, _NAME_WIDTH, max_lines=_NAME_LINES, placeholder="…")
    top = y - 6.5 * len(lines)
    parts.append(svg.label(room.key or _letters(place), Point(x, top), 16, bold=True))
    parts += [svg.label(line, Point(x, top + 15 + 12 * at), 10.5) for at, line in enumerate(lines)]
    if room.has_monsters:
        parts.append(svg.monster_mark(Point(x + _BOX.x / 2 - 11, y - _BOX.y / 2 + 11)))
    if room.here:
        parts.append(svg.party_mark(Point(x - _BOX.x / 2 + 13, y - _BOX.y / 2 + 13)))
    return svg.room_link(room.key, room.name, parts)


def _letters(place: int) -> str:
    """A to Z, then AA and so on."""
    before, last = divmod(place, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
