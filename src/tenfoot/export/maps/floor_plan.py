"""A map to scale: squared floors, heavy walls, and hatching on the rock around them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from markupsafe import Markup

from tenfoot.adventures.adventure import FEET_PER_CELL, Cell
from tenfoot.adventures.distances import around, middle, row_runs
from tenfoot.adventures.maps import Map, MapExit, MapRoom
from tenfoot.export.maps import svg
from tenfoot.export.maps.svg import SQUARE, Drawing
from tenfoot.export.svg import Point, box, element, ellipse, path

_WALL = 2.6
_HATCHING = 10
# Four tufts of strokes, each at another angle to the next, which repeat across the rock.
_TUFTS = (
    "M0.5 3l9 -2.5M1 6.5l9.5 -2.7M1.5 10l9 -2.5M12.5 0.5l1.5 10M16 0l1.5 10M19.5 0.5l1.4 9.5"
    "M3.5 12l-2.5 9M7 11.5l-2.7 10M10.3 12l-2.6 9.5M12 12.3l9.5 1.6M11.5 15.8l10 1.7M11.5 19.3l9.5 1.6"
)


def floor_plan(chart: Map) -> Drawing:
    """Draws those rooms that have a floor. Its extent is theirs alone, wherever they lie in the whole adventure."""
    rooms = _at_origin([room for room in chart.rooms if room.floor])
    if not rooms:
        return Drawing()
    doors = {way.at: (way, room) for room in rooms for way in room.exits if way.at}
    owners = {cell: place for place, room in enumerate(rooms) for cell in room.floor}
    explored = {way.at for room in rooms for way in room.exits if not room.unexplored}
    outlines = [_outline(room) for room in rooms]
    doorways = {cell: _doorway(cell, rooms, owners) for cell in doors}
    everything = "".join([*outlines, *doorways.values()])
    parts = [
        _patterns(),
        path(everything, stroke="url(#map-hatching)", width=2 * _HATCHING, stroke_linejoin="round"),
        # Half of each wall is then covered by floor, and so is all of it where two floors meet.
        path(everything, stroke="ink", width=2 * _WALL, stroke_linejoin="miter"),
        *(path(d, fill="floor" if cell in explored else "unexplored") for cell, d in doorways.items()),
        *(path(d, fill="unexplored" if room.unexplored else "floor") for room, d in zip(rooms, outlines, strict=True)),
        path(everything, fill="url(#map-squares)"),
        path("".join(_open_ends(doors, owners)), fill="floor"),
        path("".join(_party_walls(owners)), stroke="ink", width=_WALL),
        *(
            svg.door_mark(way, _centre(cell), 0 if _is_across(cell, room) else 90)
            for cell, (way, room) in doors.items()
        ),
        *(_marks(room, d) for room, d in zip(rooms, outlines, strict=True)),
    ]
    width, height = (SQUARE * (max(each) + 1) for each in zip(*owners, *doors, strict=True))
    parts.append(svg.label(f"One square is {FEET_PER_CELL} feet", Point(width / 2, height + 24), 10))
    return Drawing(parts, Point(width, height), next((_spot(room) for room in rooms if room.here), None))


def _at_origin(rooms: list[MapRoom]) -> list[MapRoom]:
    cells = [cell for room in rooms for cell in (*room.floor, *(way.at for way in room.exits if way.at))]
    west, north = min((cell.x for cell in cells), default=0), min((cell.y for cell in cells), default=0)

    def moved(cell: Cell) -> Cell:
        return Cell(cell.x - west, cell.y - north)

    return [
        replace(
            room,
            floor=frozenset(map(moved, room.floor)),
            exits=tuple(replace(way, at=way.at and moved(way.at)) for way in room.exits),
        )
        for room in rooms
    ]


def _patterns() -> Markup:
    def tile(name: str, side: float, drawn: Markup) -> Markup:
        return element("pattern", [drawn], id=f"map-{name}", width=side, height=side, patternUnits="userSpaceOnUse")

    hatching = path(_TUFTS, stroke="hatch", width=0.8, stroke_linecap="round")
    squares = path(box(0, 0, SQUARE, SQUARE), stroke="grid", width=0.7)
    return element("defs", [tile("hatching", 22, hatching), tile("squares", SQUARE, squares)])


def _outline(room: MapRoom) -> str:
    if room.round:
        (west, east), (north, south) = ((min(each), max(each) + 1) for each in zip(*room.floor, strict=True))
        return ellipse(west * SQUARE, north * SQUARE, (east - west) * SQUARE, (south - north) * SQUARE)
    return "".join(box(x * SQUARE, y * SQUARE, width * SQUARE, SQUARE) for x, y, width, _ in row_runs(room.floor))


def _doorway(cell: Cell, rooms: list[MapRoom], owners: Mapping[Cell, int]) -> str:
    """A door's square. Beside a round room it goes a square further, to reach the curve of the wall."""
    squares = [cell, *(each for each in around(cell) if each in owners and rooms[owners[each]].round)]
    return "".join(box(x * SQUARE, y * SQUARE, SQUARE, SQUARE) for x, y in squares)


def _is_across(door: Cell, room: MapRoom) -> bool:
    """Whether a door is passed from west to east."""
    _, east, _, west = around(door)
    return east in room.floor or west in room.floor


def _open_ends(doors: Mapping[Cell, tuple[MapExit, MapRoom]], owners: Mapping[Cell, int]) -> Iterator[str]:
    """A stub of floor beyond each exit that leads off the map, so that it does not look like a dead end."""
    for cell, (_, room) in doors.items():
        north, east, south, west = around(cell)
        x, y, far = cell.x * SQUARE, cell.y * SQUARE, _HATCHING + 1
        beyond = {
            west: box(x - far, y, far + 1, SQUARE),
            east: box(x + SQUARE - 1, y, far + 1, SQUARE),
            north: box(x, y - far, SQUARE, far + 1),
            south: box(x, y + SQUARE - 1, SQUARE, far + 1),
        }
        for side in (west, east) if _is_across(cell, room) else (north, south):
            if side not in owners and side not in doors:
                yield beyond[side]


def _party_walls(owners: Mapping[Cell, int]) -> Iterator[str]:
    """The walls between rooms whose floors touch."""
    for cell, owner in sorted(owners.items()):
        _, east, south, _ = around(cell)
        if owners.get(east, owner) != owner:
            yield f"M{east.x * SQUARE} {east.y * SQUARE}v{SQUARE}"
        if owners.get(south, owner) != owner:
            yield f"M{south.x * SQUARE} {south.y * SQUARE}h{SQUARE}"


def _centre(cell: Cell) -> Point:
    return Point((cell.x + 0.5) * SQUARE, (cell.y + 0.5) * SQUARE)


def _spot(room: MapRoom) -> Point:
    """The very centre of a room if that is on its floor, and else the middle of the nearest square."""
    x, y = (sum(each) / len(each) + 0.5 for each in zip(*room.floor, strict=True))
    is_on_floor = all(Cell(int(x + dx), int(y + dy)) in room.floor for dx in (-0.4, 0.4) for dy in (-0.4, 0.4))
    return Point(x * SQUARE, y * SQUARE) if is_on_floor else _centre(middle(set(room.floor)))


def _marks(room: MapRoom, outline: str) -> Markup:
    x, y = spot = _spot(room)
    is_labelled = bool(room.key) and not room.corridor
    marks = [path(outline, pointer_events="all")] if room.key else []
    if is_labelled:
        marks.append(svg.label(room.key, spot, 14, bold=True, ink="accent" if room.here else "ink"))
    if room.has_monsters:
        marks.append(svg.monster_mark(Point(x, y - 14 * is_labelled)))
    if room.here:
        marks.append(svg.party_mark(Point(x, y + 15 * is_labelled)))
    return svg.room_link(room.key, room.name, marks) if marks else Markup()
