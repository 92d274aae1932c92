"""What the pages need of the adventure: the room at the table, the key, the maps and the recap."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, get_args

from markupsafe import Markup

from tenfoot.adventures.adventure import Room, WayKind
from tenfoot.adventures.ways import OPPOSITE
from tenfoot.campaign.adventure.doors_and_traps import Door, room_as_obstacle
from tenfoot.campaign.adventure.occupants import occupants_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.phones import allowed
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views import recap as recaps
from tenfoot.campaign.views.maps import players_map, referees_map
from tenfoot.campaign.views.obstacles import why_barred
from tenfoot.campaign.views.rooms import RoomView, room_view
from tenfoot.campaign.views.seats import SeatViews
from tenfoot.errors import TenfootError
from tenfoot.export.maps import map_element
from tenfoot.export.renderers.markdown import as_markdown
from tenfoot.export.results import rooms as in_words
from tenfoot.export.results.recap import recap_section
from tenfoot.rulebook.exploring import Purpose
from tenfoot.rulebook.monsters.room_ties import home_in
from tenfoot.web.room_text import Tappable, as_written
from tenfoot.web.screens.visit import Context, Visit
from tenfoot.words import key

ROOMS_LISTED = 100


class Attempt(NamedTuple):
    """A check that can be made at an obstacle. `barred` has each who is standing, with why they may not try, if so."""

    check: str
    title: str
    barred: dict[str, str | None]


def _attempts(state: CampaignState, obstacle: Obstacle, *purposes: Purpose) -> list[Attempt]:
    names = dict.fromkeys(name for purpose in purposes for name in state.game.exploring.checks[purpose])
    standing = [each for each in state.party if each.standing]
    return [
        Attempt(check.name, check.title, {each.name: why_barred(state, obstacle, check, each) for each in standing})
        for check in map(state.rules.check, names)
    ]


def _asked_for(adventure: StoredAdventure, visit: Visit) -> Room | None:
    """The room that the page's address names. One that has since been removed is as good as none."""
    with suppress(TenfootError):
        return adventure.find(visit.query["room"]) if visit.query.get("room") else None
    return None


def _saves(state: CampaignState) -> list[str]:
    return list(state.game.combat.against.choices) if state.game.has_fights else []


def at_the_table(views: SeatViews, visit: Visit) -> Context:
    """The party's room, or one that the referee is looking at. Before they go in, that is the first."""
    state = views.state
    adventure = StoredAdventure.if_any(state)
    room = adventure and (_asked_for(adventure, visit) or adventure.here or next(adventure.rooms(), None))
    if not (adventure and room):
        return {"delve": None}
    view = room_view(adventure, room)
    return {
        "delve": {
            "name": adventure.name,
            "view": view,
            "party_in": adventure.here,
            "text": as_written(room.text, _tappables(view) if view.here else ()),
            "map": map_element(referees_map(adventure, around=room)),
            "attempts": lambda obstacle, *purposes: _attempts(state, obstacle, *purposes),
            "listened_at": [each for each in view.doors if _is_worth_listening_at(adventure, each)],
            "searched": room_as_obstacle(state, room),
            "is_met": any(map(home_in, state.world.at_hand)),
            "saves": _saves(state),
            "in_words": in_words,
        }
    }


def _is_worth_listening_at(adventure: StoredAdventure, door: Door) -> bool:
    is_known = door.exit.to and adventure.memory(door.exit.to).visited
    return door.exit.kind == "door" and not (door.is_hidden or is_known)


def _tappables(view: RoomView) -> Iterator[Tappable]:
    """What is hidden has no button, so that a stray tap on the text cannot give it away."""
    for number, each in enumerate(view.occupants):
        yield Tappable(each.written.span, "gone" if each.left == 0 else "monsters", f"monsters-{number}")
    lying = {thing.likeness: number for number, thing in enumerate(view.hoard.things)}
    for entry in view.room.treasure:
        place = lying.get(entry.thing(view.lexicon).likeness)
        kind = "gone" if place is None and entry not in view.hoard.unlaid else "treasure"
        yield Tappable(entry.span, kind, None if place is None else f"thing-{place}")
    for number, trap in enumerate(view.traps):
        yield Tappable(trap.trap.span, "trap", f"trap-{number}")
    for number, door in enumerate(view.doors):
        yield Tappable(door.exit.span, "exit", f"exit-{number}")


def adventure_page(views: SeatViews, visit: Visit) -> Context:
    state = views.state
    if (adventure := StoredAdventure.if_any(state)) is None:
        return {"adventure": None}
    whole, wanted, opened = adventure.whole(), key(visit.query.get("search", "")), _asked_for(adventure, visit)
    found = [room for room in whole.rooms if wanted in key(f"{room.title} {room.text}")] if wanted else whole.rooms
    unknown: dict[str, Room] = {}
    for room in whole.rooms:
        for each in occupants_of(adventure, room):
            if each.stat_block is None:
                unknown.setdefault(each.written.name, room)
    numbers = [int(room.key) for room in whole.rooms if room.key.isdecimal()]
    return {
        "adventure": whole,
        "rooms": [room_view(adventure, room) for room in found[:ROOMS_LISTED]],
        "more": len(found[ROOMS_LISTED:]),
        "opened": opened,
        "passages": [as_written(each.text) for each in whole.passages],
        "unknown": unknown,
        "monsters": list(state.game.bestiary.places),
        "next_key": max(numbers, default=0) + 1,
        "map": map_element(referees_map(adventure)) if whole.rooms else None,
        "shows_map": allowed(state).map,
        "kinds": get_args(WayKind),
        "directions": list(OPPOSITE),
        "in_words": in_words,
    }


def map_for_players(state: CampaignState) -> Markup | None:
    """None unless the referee allows it."""
    return map_element(players_map(state)) if allowed(state).map else None


def television(views: SeatViews, visit: Visit) -> Context:
    return {"map": map_for_players(views.state)}


def recap(views: SeatViews, visit: Visit) -> Context:
    for_players, own = (recap_section(recaps.recap(views.state, for_players=each)) for each in (True, False))
    return {"for_players": for_players, "own": own, "markdown": as_markdown([for_players])}
