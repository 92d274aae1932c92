"""Moves the party from room to room: the route, the time that it takes, and coming and going."""

from collections import deque
from dataclasses import replace

from tenfoot.adventures.adventure import Exit, Room
from tenfoot.adventures.distances import feet_to_door
from tenfoot.campaign.adventure import room_treasure
from tenfoot.campaign.adventure.doors_and_traps import FOUND, Door, doors_of, mark
from tenfoot.campaign.adventure.occupants import meet_occupants, occupants_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import clock, encounters, travel
from tenfoot.errors import Advice, TenfootError
from tenfoot.rulebook.monsters.room_ties import home_in
from tenfoot.text.events import how_many_of
from tenfoot.text.tellings import Telling
from tenfoot.words import capital, key, listed


def walk(adventure: StoredAdventure, goal: Room, first: Door | None = None) -> None:
    """Takes the party to a room, through those that they know, until they arrive or monsters stop them.

    `first` is the door to take, where the referee has named one.
    """
    state, here = adventure.state, adventure.here
    assert here
    route = [first] if first else _route(adventure, here, goal)
    for each in filter(None, route):
        _check_passable(each)
    for door in route:
        room = adventure.room(door.exit.to) if door and door.exit.to else goal
        if not _spend_time(adventure, door.exit if door else None, room):
            return
        enter(adventure, room, by=door)
        if room != goal and any(each.left for each in occupants_of(adventure, room)):
            state.notices.append(f"The party stops in {room.called} on its way to {goal.called}, as it has monsters.")
            return


def _route(adventure: StoredAdventure, here: Room, goal: Room) -> list[Door | None]:
    """The doors to pass. A key that has no map often leaves out its exits, so there it may be one unwritten way."""
    state = adventure.state
    beside = [door for door in doors_of(state, here) if door.exit.to == goal.key]
    if route := [door for door in beside if door.is_passable][:1] or _search(adventure, here, goal) or beside[:1]:
        return list(route)
    ways_in = [door for door in doors_of(state, goal) if door.exit.to]
    if adventure.is_to_scale or (ways_in and not any(door.is_passable for door in ways_in)):
        through = listed([door.exit.to for door in ways_in][:10], "or")
        reached = f" It is reached from {through}." if ways_in else ""
        raise TenfootError(f"The party knows no open way from {here.called} to {goal.called}.{reached}", Advice.ANYWAY)
    state.notices.append(f"The party knows of no written way from {here.key} to {goal.key}, so it counts as one move.")
    return [None]


def _search(adventure: StoredAdventure, here: Room, goal: Room) -> list[Door]:
    """The fewest open doors that lead to a room through visited ones, or none."""
    came: dict[str, tuple[str, Door] | None] = {here.key: None}
    due = deque([here])
    while due and goal.key not in came:
        room = due.popleft()
        for door in doors_of(adventure.state, room):
            if (to := door.exit.to) and to not in came and door.is_passable:
                came[to] = room.key, door
                due += [adventure.room(to)] if adventure.memory(to).visited else []
    route, step = [], came.get(goal.key)
    while step:
        route.append(step[1])
        step = came[step[0]]
    return route[::-1]


def _check_passable(door: Door) -> None:
    if not door.is_passable:
        why = "secret, and has not been found" if door.is_hidden else "locked" if door.is_locked else "stuck"
        raise TenfootError(f"{capital(door.in_words)} is {why}.", Advice.OPEN_DOOR, to=door.exit.to or "out")


def _spend_time(adventure: StoredAdventure, way: Exit | None, room: Room) -> bool:
    """Passes the time of one move, and says whether the party gets there. If not, they owe only the rest of it."""
    state, party = adventure.state, adventure.whereabouts
    heading = way.way if way else room.key
    turns = party.owed.get(heading)
    if turns is None and (speed := _speed(adventure, way)):
        assert way and way.at and adventure.here
        came_by = next((each.at for each in adventure.here.exits if each.way == party.came_by), None)
        turns, party.feet = divmod(min(party.feet, speed - 1) + feet_to_door(adventure.here, came_by, way.at), speed)
    turns = 1 if turns is None else turns
    _let_encounter_go(state)
    first = state.world.turn
    if turns:
        clock.pass_turns(state.play, turns)
    stopped = bool(state.world.at_hand) or state.play.stops_time
    party.owed = {heading: turns - (state.world.turn - first)} if stopped else {}
    adventure.place_party(party)
    if stopped:
        state.notices.append(f"Monsters stop the party on its way to {room.called}. Go there again to finish the move.")
    return not stopped


def _speed(adventure: StoredAdventure, way: Exit | None) -> int | None:
    """The feet that the slowest covers in a turn, or None if the map or the rules do not say."""
    name, here = adventure.state.rules.sheets.speed, adventure.here
    walkers = [each for each in adventure.state.party if each.standing]
    if not (name and walkers and way and way.at and here and here.floor):
        return None
    slowest = min(walkers, key=lambda each: each[name])
    if slowest[name] <= 0:
        raise TenfootError(f"{slowest.name} cannot move: their {name} is 0.", Advice.ANYWAY)
    return int(slowest[name])


def _let_encounter_go(state: CampaignState) -> None:
    """Monsters at hand stay behind. Wandering ones have no room to stay in, so the referee is told of those."""
    if strays := [each for each in state.world.at_hand if not home_in(each)]:
        state.confide(f"No longer at hand: {how_many_of(strays)}.")
    encounters.dismiss(state.play.world)
    state.play.has_met = state.play.stops_time = False


def enter(adventure: StoredAdventure, room: Room, by: Door | None = None) -> None:
    """Puts the party in a room. The players hear which way they went, and nothing of the key."""
    state, party, was_outside = adventure.state, adventure.whereabouts, adventure.here is None
    _let_encounter_go(state)
    room_treasure.leave(adventure)
    memory = adventure.memory(room.key)
    again = bool(memory.visited)
    if not again:
        party.entered = memory.visited = party.entered + 1
        adventure.remember(room.key, memory)
    if by and by.is_hidden:
        mark(state, by.obstacle, FOUND)
    adventure.place_party(replace(party, room=room.key, came_by=by.exit.way if by else None, owed={}))
    heard = f"The party takes {by.as_seen}." if by else "The party goes in." if was_outside else "The party moves on."
    state.events.append(Telling(f"The party {'is back in' if again else 'enters'} {room.called}.", heard))
    if was_outside:
        travel.leave_the_road(state.play)
        follow_wandering_table(adventure)
    room_treasure.arrive(adventure)
    meet_occupants(adventure, room)


def go_out(adventure: StoredAdventure, by: Door | None = None) -> None:
    state = adventure.state
    if by:
        _check_passable(by)
    _let_encounter_go(state)
    room_treasure.leave(adventure)
    adventure.place_party(replace(adventure.whereabouts, room=None, came_by=None, owed={}, feet=0))
    state.events.append(Telling(f"The party leaves {adventure.name}.", "The party goes out."))
    follow_wandering_table(adventure)


def follow_wandering_table(adventure: StoredAdventure) -> None:
    """Has the rules roll the adventure's own table while the party is in it, and their usual one otherwise."""
    state, party = adventure.state, adventure.whereabouts
    if (setting := state.game.exploring.wandering) is None:
        return
    now = str(state.rules.settings[setting].value)
    if party.room and adventure.wandering and key(adventure.wandering) in state.tables:
        wanted, before = adventure.wandering, now if party.wandering_before is None else party.wandering_before
    elif party.wandering_before is not None:
        wanted, before = party.wandering_before, None
    else:
        return
    adventure.place_party(replace(party, wandering_before=before))
    if wanted != now:
        state.save_world()
        state.records.put("rules", "settings", state.rules.chosen | {setting: wanted})
        state.rules_changed()
        state.confide(f"Wandering monsters now come from {'the usual' if before is None else 'its own'} table.")
