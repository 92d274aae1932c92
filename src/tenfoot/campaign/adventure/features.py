"""A feature is a room, door or trap at which checks are made. This finds the one that an obstacle's name means."""

import re
from collections.abc import Iterator

from tenfoot.adventures.adventure import Room
from tenfoot.campaign.adventure.doors_and_traps import DISARMED, Door, RoomTrap, doors_of, room_as_obstacle, traps_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.frozen import frozen
from tenfoot.rulebook.exploring import Purpose
from tenfoot.words import key


@frozen
class Feature:
    """Where a check is made: at a `door` or a `trap` of a room, or else in the room as a whole."""

    adventure: StoredAdventure
    room: Room
    obstacle: Obstacle
    door: Door | None = None
    trap: RoomTrap | None = None

    @property
    def is_here(self) -> bool:
        return self.room == self.adventure.here

    def as_seen(self, check: str) -> str | None:
        """The players' words for it, which hold no key. There are none for what they cannot see."""
        if not self.is_here:
            return None
        if not (self.door or self.trap) or {"finds_doors", "finds_traps"}.intersection(self.purposes(check)):
            return "this room"
        if self.door:
            return None if self.door.is_hidden else self.door.as_seen
        return None if self.trap and self.trap.is_hidden else "the trap"

    def purposes(self, check: str) -> list[Purpose]:
        return self.adventure.state.game.exploring.purposes_of(check)

    def is_dealt_with(self, check: str) -> bool:
        """Whether the door that this check would open is open, or the trap that it would disarm is disarmed."""
        purposes = set(self.purposes(check))
        if self.door and purposes and purposes <= {"unlocks", "forces"}:
            return not self.door.yields_to(purposes)
        return bool(self.trap and "disarms" in purposes and self.trap.state == DISARMED)


def feature_named(state: CampaignState, name: str) -> Feature | None:
    """A door's rooms may be named in either order. It is met from the party's side, if they are beside it."""
    adventure, name = StoredAdventure.if_any(state), re.sub(r"(?i)^the ", "", " ".join(name.split()))
    if adventure is None:
        return None
    spellings = {key(name), key(re.sub(r"(?i)(\S+) and (\S+)$", r"\2 and \1", name))}
    rooms = filter(None, [adventure.here, adventure.keyed(name.rpartition(" ")[2])])
    features = (feature for room in rooms for feature in _features_in(adventure, room))
    return next((feature for feature in features if key(feature.obstacle.name) in spellings), None)


def _features_in(adventure: StoredAdventure, room: Room) -> Iterator[Feature]:
    state = adventure.state
    yield Feature(adventure, room, room_as_obstacle(state, room))
    yield from (Feature(adventure, room, door.obstacle, door=door) for door in doors_of(state, room))
    yield from (Feature(adventure, room, trap.obstacle, trap=trap) for trap in traps_of(state, room))
