"""A room's doors and traps as they now are, and which of them a referee's words mean.

Each is stored as an obstacle, whose marks say whether it has been found, opened or sprung.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from tenfoot.adventures.adventure import Exit, Room, Trap
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.frozen import frozen
from tenfoot.words import key, listed, quoted

FOUND, OPEN, FORCED, DISARMED, SPRUNG = "found", "open", "forced", "disarmed", "sprung"

OUT = "out"
_LONGEST_TRAP_NAME = 40


@frozen
class Door:
    """An exit as it now is. Both of its ends have the same `obstacle`."""

    exit: Exit
    obstacle: Obstacle

    @property
    def is_hidden(self) -> bool:
        return self.exit.secret and FOUND not in self.obstacle.marks

    @property
    def is_locked(self) -> bool:
        return self.exit.locked and OPEN not in self.obstacle.marks

    @property
    def is_stuck(self) -> bool:
        return self.exit.stuck and FORCED not in self.obstacle.marks

    @property
    def is_passable(self) -> bool:
        return not (self.is_hidden or self.is_locked or self.is_stuck)

    def yields_to(self, purposes: Container[str]) -> bool:
        """Whether a check for these purposes would unlock it or free it."""
        return (self.is_locked and "unlocks" in purposes) or (self.is_stuck and "forces" in purposes)

    @property
    def as_it_stands(self) -> Exit:
        return replace(self.exit, secret=self.is_hidden, locked=self.is_locked, stuck=self.is_stuck)

    @property
    def as_seen(self) -> str:
        """What the players call it, which says nothing of where it leads."""
        return " ".join(filter(None, ["the", self.exit.kind, self.exit.direction]))

    @property
    def in_words(self) -> str:
        return f"{self.as_seen} {f'to {self.exit.to}' if self.exit.to else 'out'}"


@frozen
class RoomTrap:
    """A trap as it now is."""

    trap: Trap
    obstacle: Obstacle

    @property
    def is_hidden(self) -> bool:
        return self.obstacle.marks.keys().isdisjoint([FOUND, DISARMED, SPRUNG])

    @property
    def state(self) -> str:
        return next((mark for mark in (DISARMED, SPRUNG, FOUND) if mark in self.obstacle.marks), "hidden")


def doors_of(state: CampaignState, room: Room) -> list[Door]:
    return [Door(each, Obstacle.named(state, name)) for each, name in zip(room.exits, _doors(room), strict=True)]


def traps_of(state: CampaignState, room: Room) -> list[RoomTrap]:
    return [RoomTrap(each, Obstacle.named(state, name)) for each, name in zip(room.traps, _traps(room), strict=True)]


def room_as_obstacle(state: CampaignState, room: Room) -> Obstacle:
    """Where searches of a room are remembered."""
    return Obstacle.named(state, _room(room))


def mark(state: CampaignState, obstacle: Obstacle, *marks: str) -> None:
    """The obstacle is read afresh, as a check may have marked it since."""
    obstacle = Obstacle.named(state, obstacle.name)
    obstacle.marks = dict.fromkeys(marks, state.entry) | obstacle.marks
    obstacle.save(state)


def obstacle_names(room: Room) -> list[str]:
    """The names of all the obstacles in a room, in an order that a change of keys does not alter."""
    return [_room(room), *_doors(room), *_traps(room)]


def rename_obstacles(state: CampaignState, names: Mapping[str, str | None]) -> None:
    """Moves all that is remembered of some obstacles to new names. One whose new name is None is forgotten."""
    records, new_names = state.records, {key(old): new for old, new in names.items()}
    for asked, request in records.all("ask").items():
        if (on := key(request["on"] or "")) in new_names:
            records.put("ask", asked, request | {"on": new_names[on]} if new_names[on] else None)
    moving = [(Obstacle.named(state, old), new) for old, new in names.items() if records.packed("obstacle", key(old))]
    tries = [obstacle.tries(state) for obstacle, _ in moving]
    for (obstacle, _), tried in zip(moving, tries, strict=True):
        records.put("obstacle", key(obstacle.name), None)
        for where in tried:
            records.put("try", where, None)
    for (obstacle, new), tried in zip(moving, tries, strict=True):
        if new:
            replace(obstacle, name=new).save(state)
            for where, record in tried.items():
                records.put("try", key(new) + where.removeprefix(key(obstacle.name)), record)


def _room(room: Room) -> str:
    return f"room {room.key}"


def _doors(room: Room) -> Iterator[str]:
    for each in room.exits:
        number = each.way.rpartition("|")[2]
        where = f"between {' and '.join(sorted([room.key, each.to]))}" if each.to else f"out of {room.key}"
        yield f"door {where}" if number == "1" else f"door {number} {where}"


def _traps(room: Room) -> Iterator[str]:
    times = Counter[str]()
    for trap in room.traps:
        name = trap.name[:_LONGEST_TRAP_NAME].strip()
        times[key(name)] += 1
        yield f"{name}{f' {times[key(name)]}' if times[key(name)] > 1 else ''} in room {room.key}"


def doors_called(adventure: StoredAdventure, room: Room, typed: str) -> list[Door]:
    """The exits that go in this direction, or to the room of this key or name. An exit's `way` names it too."""
    doors, wanted = doors_of(adventure.state, room), key(typed)
    named = [door for door in doors if typed == door.exit.way or wanted == key(door.exit.to or OUT)]
    named = named or [door for door in doors if wanted == door.exit.direction]
    return named or [door for door in doors if door.exit.to and wanted == key(adventure.room(door.exit.to).name)]


def one_of(doors: list[Door], room: Room, what: str) -> Door:
    if not doors:
        raise TenfootError(f"{room.called} has no {what}.")
    if len({(door.exit.to, door.exit.direction) for door in doors}) > 1:
        raise TenfootError(f"Say which: {listed((door.in_words for door in doors), 'or')}.")
    return doors[0]


def trap_called(state: CampaignState, room: Room, typed: str | None) -> RoomTrap:
    """A trap by its name or its number in the room. With neither, the only one."""
    found = traps_of(state, room)
    if typed and typed.isdecimal():
        found = [each for number, each in enumerate(found, 1) if str(number) == typed]
    elif typed:
        found = [each for each in found if key(typed) in key(each.trap.name)]
    if not found:
        raise TenfootError(f"{room.called} has no trap{f' called {quoted(typed)}' if typed else ''}.")
    if len(found) > 1:
        names = (f"{number} ({each.trap.name})" for number, each in enumerate(traps_of(state, room), 1))
        raise TenfootError(f"Say which trap: {listed(names, 'or')}.")
    return found[0]
