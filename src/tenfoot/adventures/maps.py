"""What a map shows, before it is drawn. The players' is made of only what they have seen."""

from tenfoot.adventures.adventure import Cell, WayKind
from tenfoot.frozen import frozen


@frozen
class MapExit:
    """`to` is a room's place in the map's list, or None if it leads off the map. It is `shut` if locked or stuck."""

    to: int | None
    kind: WayKind
    direction: str | None
    at: Cell | None = None
    secret: bool = False
    shut: bool = False


@frozen
class MapRoom:
    """Its `key` and `name` are empty on the players' map. It is `unexplored` only on the referee's."""

    exits: tuple[MapExit, ...]
    floor: frozenset[Cell]
    round: bool = False
    corridor: bool = False
    here: bool = False
    key: str = ""
    name: str = ""
    unexplored: bool = False
    has_monsters: bool = False


@frozen
class Map:
    """A map that `grows` is drawn so that a room stays where it is as more are added to the list."""

    title: str
    rooms: tuple[MapRoom, ...]
    grows: bool = False
