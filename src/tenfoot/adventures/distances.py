"""The squares of a room's floor, and how far it is across them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby

from tenfoot.adventures.adventure import FEET_PER_CELL, Cell, Rectangle, Room

_FEET = r"[ -]?(?:['′’]|ft\b\.?|feet\b|foot\b)"
_SIDES = rf"\b(\d{{1,3}})(?:{_FEET})? ?(?:[x×]|by) ?(\d{{1,3}}){_FEET}"
_A_ROOM = r"(?:\w*room|chamber|hall|cave|cavern|vault|crypt)\b"
# A size is the room's, and not a pit's or a rug's, if it opens the text by itself or stands next to a word for a room.
_SIZES_IN_TEXT = [
    rf"\A\W{{0,5}}{_SIDES}[*_]{{0,3}} ?(?:[.,;:)\n]|\Z)",
    rf"{_SIDES}(?: (?!the )[\w-]+){{0,2}} {_A_ROOM}",
    rf"\b{_A_ROOM}(?: is| measures|,)? (?:about |roughly |\()?{_SIDES}",
]


def feet_across(room: Room) -> int | None:
    """A room's longer side, by its map or else its words. None if neither says, or for a corridor, which runs on."""
    if room.corridor:
        return None
    if floor := floor_of(room):
        across, down = [cell.x for cell in floor], [cell.y for cell in floor]
        return FEET_PER_CELL * (1 + max(max(across) - min(across), max(down) - min(down)))
    in_text = (re.search(each, room.text, re.I) for each in _SIZES_IN_TEXT)
    found = re.search(_SIDES, room.name, re.I) or next(filter(None, in_text), None)
    return max(map(int, found.groups())) if found else None


def floor_of(room: Room) -> set[Cell]:
    return {cell for part in room.floor for cell in part.cells()}


def around(cell: Cell) -> list[Cell]:
    """The squares to its north, east, south and west."""
    x, y = cell
    return [Cell(x, y - 1), Cell(x + 1, y), Cell(x, y + 1), Cell(x - 1, y)]


def middle(floor: set[Cell]) -> Cell:
    """The square of a floor that is nearest to its centre."""
    x, y = (sum(each) / len(floor) for each in zip(*floor, strict=True))
    return min(floor, key=lambda cell: ((cell.x - x) ** 2 + (cell.y - y) ** 2, cell))


def feet_to_door(room: Room, came_by: Cell | None, door: Cell) -> int:
    """The walk from one door of a room to another, or from its middle. It is at least one square."""
    floor = floor_of(room)
    start = came_by or middle(floor)
    steps, due = {start: 0}, deque([start])
    while due and door not in steps:
        here = due.popleft()
        for cell in around(here):
            if cell not in steps and (cell in floor or cell == door):
                steps[cell] = steps[here] + 1
                due.append(cell)
    straight = abs(door.x - start.x) + abs(door.y - start.y)
    return FEET_PER_CELL * max(1, steps.get(door, straight))


def row_runs(cells: Iterable[Cell]) -> Iterator[Rectangle]:
    """Each unbroken run of squares along a row, from north to south."""
    in_rows = enumerate(sorted(cells, key=lambda cell: (cell.y, cell.x)))
    for _, run in groupby(in_rows, key=lambda each: (each[1].y, each[1].x - each[0])):
        (x, y), *rest = (cell for _, cell in run)
        yield Rectangle(x, y, width=len(rest) + 1)
