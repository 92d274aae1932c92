"""Makes the two ends of each way between rooms agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tenfoot.adventures.adventure import Exit, Room

_OPPOSITES = [("north", "south"), ("east", "west"), ("north-east", "south-west"), ("north-west", "south-east")]
_OPPOSITES += [("up", "down")]
OPPOSITE = dict(_OPPOSITES) | {back: there for there, back in _OPPOSITES}


def with_both_ends(rooms: Sequence[Room]) -> tuple[Room, ...]:
    """The rooms with every exit listed at both of its ends, and given its `way`.

    The first exit from A to B is paired with the first from B to A, and so on. A door that either room calls locked,
    stuck or secret is so in both. Each `to` must be None or the key of one of the rooms.
    """
    ends = {room.key: _by_way(room) for room in rooms}
    for room in rooms:
        for way, near in list(ends[room.key].items()):
            if near.to is not None:
                far = ends[near.to].get(way) or Exit(room.key, way)
                ends[room.key][way], ends[near.to][way] = _agreeing(near, far), _agreeing(far, near)
    return tuple(replace(room, exits=tuple(ends[room.key].values())) for room in rooms)


def with_exits(rooms: Sequence[Room], room: Room, exits: Sequence[Exit]) -> list[Room]:
    """The rooms, where one has these exits in place of its own, and the rooms beyond them agree.

    A way that was there before keeps its place on the map, and its words in each room's text.
    """
    was = {each.way: each for each in room.exits}
    near = [
        replace(each, at=was[way].at, span=was[way].span) if way in was else each
        for way, each in _by_way(replace(room, exits=tuple(exits))).items()
    ]
    by_way = {each.way: each for each in near}

    def far_end(end: Exit) -> Exit:
        now = by_way[end.way]
        direction = end.direction if now.direction == was[end.way].direction else None
        return replace(now, to=room.key, direction=direction, span=end.span)

    def beyond(other: Room) -> Room:
        kept = (each for each in other.exits if each.to != room.key or each.way in by_way)
        return replace(other, exits=tuple(far_end(each) if each.to == room.key else each for each in kept))

    return list(
        with_both_ends([replace(room, exits=tuple(near)) if each.key == room.key else beyond(each) for each in rooms])
    )


def _by_way(room: Room) -> dict[str, Exit]:
    exits, times = {}, Counter[str | None]()
    for each in room.exits:
        times[each.to] += 1
        way = "|".join([*sorted([room.key, each.to or ""]), str(times[each.to])])
        exits[way] = replace(each, way=way)
    return exits


def _agreeing(near: Exit, far: Exit) -> Exit:
    return replace(
        near,
        kind=min(near.kind, far.kind, key=["portcullis", "door", "stairs", "arch", "passage"].index),
        direction=near.direction or OPPOSITE.get(far.direction or ""),
        secret=near.secret or far.secret,
        locked=near.locked or far.locked,
        stuck=near.stuck or far.stuck,
        at=near.at or far.at,
    )
