"""An adventure's rooms as they now are, for the referee."""

from typing import Any

from tenfoot.adventures.adventure import Room
from tenfoot.campaign.adventure.doors_and_traps import Door, RoomTrap, doors_of, room_as_obstacle, traps_of
from tenfoot.campaign.adventure.occupants import Occupants, occupants_of
from tenfoot.campaign.adventure.room_treasure import RoomTreasure, treasure_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.frozen import frozen
from tenfoot.things.lexicon import Lexicon
from tenfoot.words import spoken


@frozen
class RoomView:
    """`leads_to` has the title of each room next to it, by key. `tries` are sentences on who has tried what."""

    room: Room
    visited: bool
    here: bool
    occupants: list[Occupants]
    hoard: RoomTreasure
    traps: list[RoomTrap]
    doors: list[Door]
    leads_to: dict[str, str]
    tries: list[str]
    notes: list[str]
    lexicon: Lexicon

    def as_json(self) -> dict[str, Any]:
        """As a room is read, but with only the monsters and treasure that are left, and doors as they stand."""
        return self.room.as_json(self.lexicon) | {
            "visited": self.visited,
            "here": self.here,
            "monsters": [_monsters_as_json(each) for each in self.occupants if each.left != 0],
            "gone": [{"name": each.written.name} | each.memory.gone for each in self.occupants if each.memory.gone],
            "treasure": [
                *(each.as_json() | {"hidden": False} for each in self.hoard.things),
                *(each.as_json(self.lexicon) for each in self.hoard.unlaid),
            ],
            "traps": [vars(each.trap) | {"state": each.state} for each in self.traps],
            "exits": [vars(each.as_it_stands) | {"obstacle": each.obstacle.name} for each in self.doors],
            "tries": self.tries,
            "notes": self.notes,
        }


def _monsters_as_json(occupants: Occupants) -> dict[str, Any]:
    return vars(occupants.written) | {
        "count": occupants.count,
        "hp": occupants.hit_points,
        "stat_block": occupants.stat_block,
        "known": occupants.stat_block is not None,
    }


def room_view(adventure: StoredAdventure, room: Room) -> RoomView:
    state, memory = adventure.state, adventure.memory(room.key)
    doors, traps = doors_of(state, room), traps_of(state, room)
    obstacles = {"the room": room_as_obstacle(state, room)}
    obstacles |= {each.in_words: each.obstacle for each in doors}
    obstacles |= {f"the {each.trap.name}": each.obstacle for each in traps}
    return RoomView(
        room=room,
        visited=bool(memory.visited),
        here=room.key == adventure.whereabouts.room,
        occupants=occupants_of(adventure, room),
        hoard=treasure_of(adventure, room),
        traps=traps,
        doors=doors,
        leads_to={each.to: adventure.room(each.to).called for each in room.exits if each.to},
        tries=[line for name, obstacle in obstacles.items() for line in _tries(adventure, name, obstacle)],
        notes=memory.notes,
        lexicon=state.lexicon,
    )


def _tries(adventure: StoredAdventure, where: str, obstacle: Obstacle) -> list[str]:
    names, by_check = {each.id: each.name for each in adventure.state.characters}, dict[str, list[str]]()
    for each in obstacle.tries(adventure.state).values():
        by_check.setdefault(each["check"], []).append(
            f"{names.get(each['who'], 'Someone')} ({each['verdict'].lower()})"
        )
    return [f"{spoken(check)} at {where}: {', '.join(tried)}" for check, tried in by_check.items()]
