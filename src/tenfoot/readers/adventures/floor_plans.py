"""What the generators' maps have in common: squares of floor, and doors between them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from tenfoot.adventures.adventure import Cell, Exit, Rectangle
from tenfoot.adventures.distances import around, row_runs

MAX_CELLS = 250_000
TOO_LARGE = f"A map can have at most {MAX_CELLS:,} squares."


def stretches(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    """The groups of squares that touch one another, from north to south."""
    left = set(cells)
    for first in sorted(cells, key=lambda cell: (cell.y, cell.x)):
        if first in left:
            left.remove(first)
            stretch = [first]
            for cell in stretch:
                touching = [each for each in around(cell) if each in left]
                left.difference_update(touching)
                stretch += touching
            yield stretch


def as_rectangles(cells: Iterable[Cell]) -> tuple[Rectangle, ...]:
    """The squares as few rectangles: each row's runs, joined to the same run in the row above."""
    by_foot: dict[tuple[int, int, int], Rectangle] = {}
    for x, y, width, _ in row_runs(cells):
        above = by_foot.pop((x, y - 1, width), Rectangle(x, y, width, height=0))
        by_foot[x, y, width] = above._replace(height=above.height + 1)
    return tuple(sorted(by_foot.values()))


def exits_through(doors: Mapping[Cell, Exit], owners: Mapping[Cell, str]) -> dict[str, list[Exit]]:
    """Each room's exits, by its key. `owners` has the key of the room that each square of floor is in."""
    exits: dict[str, list[Exit]] = {}
    for cell, door in doors.items():
        sides = dict(zip(("north", "east", "south", "west"), map(owners.get, around(cell)), strict=True))
        # A door is passed in a straight line: north and south, or east and west.
        line = max(
            [("north", "south"), ("west", "east")], key=lambda line: len({sides[each] for each in line} - {None})
        )
        for near, far in (line, line[::-1]):
            if (room := sides[near]) and room != sides[far]:
                exits.setdefault(room, []).append(replace(door, to=sides[far], direction=far, at=cell))
    return exits


def free_keys(prefix: str, taken: Collection[str]) -> Iterator[str]:
    return (key for number in count(1) if (key := f"{prefix}{number}") not in taken)
