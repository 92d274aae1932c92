"""Commands for a party in an adventure: moving, searching, and trying its doors."""

from typing import Any, Literal

from tenfoot.adventures.adventure import Room
from tenfoot.campaign.adventure import moving
from tenfoot.campaign.adventure.doors_and_traps import (
    DISARMED,
    FORCED,
    FOUND,
    OPEN,
    OUT,
    Door,
    RoomTrap,
    doors_called,
    doors_of,
    mark,
    one_of,
    room_as_obstacle,
    trap_called,
)
from tenfoot.campaign.adventure.occupants import meet_occupants
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.asking import Ask
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.checks import MakeCheck
from tenfoot.campaign.commands.exploring_checks import find_door
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.rulebook.exploring import Purpose
from tenfoot.text.tellings import Telling
from tenfoot.words import capital, choose, key, quoted, spoken

_NO_CHECKS = (
    "This campaign's rulebooks name no checks under [exploring]. If they are older copies of bundled ones, adopt those "
    "again. Or make any check, and then say that the door is found or open."
)


class Go(Command):
    """Takes the party to a `room`, by its key, its name or a direction, or "out". Its monsters are then at hand.

    With `anyway` they are put there, whatever is in the way, and no time passes.
    """

    do: Literal["go"] = "go"
    room: str
    anyway: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        adventure = StoredAdventure.of(state)
        if state.world.fight:
            raise TenfootError("A fight is on. End it first, and its survivors stay in their room.")
        was = adventure.whereabouts.room
        self._move(adventure)
        party = adventure.whereabouts
        arrived = party.room is not None and (party.room != was or not party.owed)
        return {"room": party.room, "arrived": arrived, "turn": state.world.turn}

    def _move(self, adventure: StoredAdventure) -> None:
        here = adventure.here
        is_key = adventure.keyed(self.room) is not None
        doors = doors_called(adventure, here, self.room) if here and not is_key else []
        if key(self.room) == OUT and not is_key:
            adventure.named_or_here(None)
            moving.go_out(adventure)
            return
        passable = [each for each in doors if each.is_passable]
        door = one_of(passable or doors, here, "exit") if here and doors else None
        if door and door.exit.to is None:
            moving.go_out(adventure, None if self.anyway else door)
            return
        room = adventure.room(door.exit.to) if door and door.exit.to else adventure.find(self.room)
        if room == here:
            adventure.state.confide(f"The party is in {room.called}.")
            meet_occupants(adventure, room)
        elif here is None or self.anyway:
            moving.enter(adventure, room, by=door)
        else:
            moving.walk(adventure, room, first=door)


class Explore(Command):
    """Makes one of the checks that the rules have for exploring, in the room where the party is, and acts on it.

    It is at an `exit` or a `trap`, which need be named only if there are several. A search is of the whole room.
    With `ask`, the players roll it from their phones.
    """

    do: Literal["explore"] = "explore"
    check: str
    who: list[str] = []
    party: bool = False
    exit: str | None = None
    trap: str | None = None
    given: dict[str, Any] = {}
    secret: bool | None = None
    ask: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        adventure, exploring = StoredAdventure.of(state), state.game.exploring
        room = adventure.named_or_here(None)
        usable = dict.fromkeys(name for names in exploring.checks.values() for name in names)
        if not usable:
            raise TenfootError(_NO_CHECKS)
        name = choose("check for exploring", self.check, usable)
        purposes = exploring.purposes_of(name)
        if not (self.who or self.party):
            raise TenfootError(f"Say who tries {spoken(name)}.")
        door, trap = self._door(adventure, room, purposes), self._trap(state, room, purposes)
        obstacle = door.obstacle if door else trap.obstacle if trap else room_as_obstacle(state, room)
        request = self.model_dump(include={"who", "party", "given", "secret"}) | {"check": name, "on": obstacle.name}
        return (Ask if self.ask else MakeCheck).model_validate(request).apply(state)

    def _door(self, adventure: StoredAdventure, room: Room, purposes: list[Purpose]) -> Door | None:
        if not {"unlocks", "forces", "listens"}.intersection(purposes):
            is_searched = self.exit and "finds_doors" in purposes
            return one_of(doors_called(adventure, room, self.exit or ""), room, "such exit") if is_searched else None
        if self.trap and "disarms" in purposes:
            return None
        doors = doors_called(adventure, room, self.exit) if self.exit else doors_of(adventure.state, room)
        in_sight = [each for each in doors if not each.is_hidden]
        if "listens" in purposes:
            return one_of(in_sight, room, "such exit in sight") if self.exit else None
        shut = [each for each in in_sight if each.yields_to(purposes)]
        wanted = "locked" if "unlocks" in purposes else "stuck"
        return one_of(shut, room, f"{wanted} door in sight{f' by way of {self.exit}' if self.exit else ''}")

    def _trap(self, state: CampaignState, room: Room, purposes: list[Purpose]) -> RoomTrap | None:
        if "disarms" not in purposes or self.exit:
            return None
        trap = trap_called(state, room, self.trap)
        if trap.is_hidden or trap.state == DISARMED:
            raise TenfootError(f"The {trap.obstacle.name} {'has not been found' if trap.is_hidden else 'is disarmed'}.")
        return trap


class SetDoor(Command):
    """Says that an exit of the party's room is `found`, is `open`, or is `shut` again as it was written."""

    do: Literal["set-door"] = "set-door"
    exit: str
    now: Literal["found", "open", "shut"] = "open"

    def apply(self, state: CampaignState) -> None:
        adventure = StoredAdventure.of(state)
        room = adventure.named_or_here(None)
        doors = doors_called(adventure, room, self.exit)
        fitting = [each for each in doors if each.is_passable == (self.now == "shut")]
        door = one_of(fitting or doors, room, f"exit to {quoted(self.exit)}")
        if self.now == "shut":
            self._shut(state, door)
            return
        if door.is_passable or (self.now == FOUND and not door.is_hidden):
            raise TenfootError(f"{capital(door.in_words)} is {self.now} already.")
        if door.is_hidden:
            find_door(state, door)
        if self.now == OPEN and (door.is_locked or door.is_stuck):
            mark(state, door.obstacle, *(OPEN,) * door.is_locked, *(FORCED,) * door.is_stuck)
            state.events.append(Telling(f"{capital(door.in_words)} is open.", f"{capital(door.as_seen)} is open."))

    def _shut(self, state: CampaignState, door: Door) -> None:
        obstacle = door.obstacle
        if obstacle.marks.keys().isdisjoint([OPEN, FORCED]):
            raise TenfootError(f"{capital(door.in_words)} is as it was written. To lock it, correct the room.")
        obstacle.marks = {name: entry for name, entry in obstacle.marks.items() if name not in (OPEN, FORCED)}
        obstacle.save(state)
        state.confide(f"{capital(door.in_words)} is shut again.")
