"""The room, door or trap of the adventure that an obstacle's name means, and what the players may call it."""

import re
from collections.abc import Iterator

from tenfoot.adventures.adventure import Room
from tenfoot.campaign.adventure.barriers import DISARMED, Door, SetTrap, doors_of, room_as_obstacle, traps_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.frozen import frozen
from tenfoot.rulebook.exploring import Purpose
from tenfoot.words import key


@frozen
class Site:
    """Where a check is made: at a `door` or a `trap` of a room, or else in the room as a whole."""

    adventure: StoredAdventure
    room: Room
    obstacle: Obstacle
    door: Door | None = None
    trap: SetTrap | None = None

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


def site_named(state: CampaignState, name: str) -> Site | None:
    """A door's rooms may be named in either order. It is met from the party's side, if they are beside it."""
    adventure, name = StoredAdventure.if_any(state), re.sub(r"(?i)^the ", "", " ".join(name.split()))
    if adventure is None:
        return None
    spellings = {key(name), key(re.sub(r"(?i)(\S+) and (\S+)$", r"\2 and \1", name))}
    rooms = filter(None, [adventure.here, adventure.keyed(name.rpartition(" ")[2])])
    sites = (site for room in rooms for site in _sites_in(adventure, room))
    return next((site for site in sites if key(site.obstacle.name) in spellings), None)


def _sites_in(adventure: StoredAdventure, room: Room) -> Iterator[Site]:
    state = adventure.state
    yield Site(adventure, room, room_as_obstacle(state, room))
    yield from (Site(adventure, room, door.obstacle, door=door) for door in doors_of(state, room))
    yield from (Site(adventure, room, trap.obstacle, trap=trap) for trap in traps_of(state, room))
