"""The referee's map and the players'. The players' lists what they have seen, in the order that they saw it."""

from collections import deque

from tenfoot.adventures.adventure import Room
from tenfoot.adventures.distances import floor_of
from tenfoot.adventures.maps import Map, MapExit, MapRoom
from tenfoot.campaign.adventure.doors_and_traps import doors_of
from tenfoot.campaign.adventure.occupants import occupants_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.state import CampaignState

PLAYERS_TITLE = "Where the party has been"


# The most rooms on a map that is drawn again after every roll.
NEARBY = 180


def referees_map(adventure: StoredAdventure, *, around: Room | None = None) -> Map:
    """The whole adventure, or of a large one only the part that is `around` a room."""
    keys, here = adventure.keys, adventure.whereabouts.room
    rooms = _nearby(adventure, around) if around and len(keys) > NEARBY else list(adventure.rooms())
    places = {room.key: place for place, room in enumerate(rooms)}

    def drawn(room: Room) -> MapRoom:
        ways = (door.as_it_stands for door in doors_of(adventure.state, room))
        exits = [
            MapExit(places.get(way.to or ""), way.kind, way.direction, way.at, written.secret, way.locked or way.stuck)
            for way, written in zip(ways, room.exits, strict=True)
        ]
        return MapRoom(
            tuple(exits),
            frozenset(floor_of(room)),
            round=room.round,
            corridor=room.corridor,
            here=room.key == here,
            key=room.key,
            name=room.name,
            unexplored=here is not None and not adventure.memory(room.key).visited,
            has_monsters=any(each.left != 0 for each in occupants_of(adventure, room)),
        )

    return Map(adventure.name, tuple(map(drawn, rooms)))


def _nearby(adventure: StoredAdventure, room: Room) -> list[Room]:
    """On a floor plan, the nearest rooms. A diagram takes a stretch of the key, so that it seldom changes shape."""
    if not room.floor:
        keys, third = adventure.keys, NEARBY // 3
        start = max(0, keys.index(room.key.casefold()) // third - 1) * third
        return [adventure.room(each) for each in keys[start : start + NEARBY]]
    found, due = {room.key: room}, deque([room])
    while due and len(found) < NEARBY:
        more = {way.to: adventure.room(way.to) for way in due.popleft().exits if way.to and way.to not in found}
        found |= more
        due += more.values()
    return list(found.values())


def players_map(state: CampaignState) -> Map:
    """It is the same for an adventure that they have yet to enter as for none at all."""
    if (adventure := StoredAdventure.if_any(state)) is None:
        return Map(PLAYERS_TITLE, (), grows=True)
    visited = sorted((memory.visited, name) for name, memory in adventure.memories().items() if memory.visited)
    rooms, here = [adventure.room(name) for _, name in visited], adventure.whereabouts.room
    places = {room.key: place for place, room in enumerate(rooms)}

    def seen(room: Room) -> MapRoom:
        ways = (door.exit for door in doors_of(state, room) if not door.is_hidden)
        exits = (MapExit(places.get(way.to or ""), way.kind, way.direction, way.at, way.secret) for way in ways)
        # The key's own order of exits comes partly from rooms that they have not entered.
        in_order = tuple(sorted(exits, key=repr))
        return MapRoom(in_order, frozenset(floor_of(room)), room.round, room.corridor, here=room.key == here)

    return Map(PLAYERS_TITLE, tuple(map(seen, rooms)), grows=True)
