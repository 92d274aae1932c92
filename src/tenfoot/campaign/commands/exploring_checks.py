"""What a check does at a room, door or trap of the adventure, whoever called for it and whoever rolled it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tenfoot.campaign.adventure import room_treasure
from tenfoot.campaign.adventure.doors_and_traps import DISARMED, FORCED, FOUND, OPEN, Door, doors_of, mark, traps_of
from tenfoot.campaign.adventure.features import Feature
from tenfoot.campaign.adventure.occupants import occupants_of
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.traps import find_trap, spring
from tenfoot.campaign.obstacles import Obstacle
from tenfoot.campaign.state import CampaignState
from tenfoot.engine import clock
from tenfoot.text.tellings import Telling
from tenfoot.words import capital, key, listed

Facts = dict[str, Any]


def attempt(feature: Feature, check: str, names: Sequence[str], roll: Callable[[str], Facts]) -> list[Facts]:
    """Has each in turn `roll` the check, and acts on it, until the door opens or the trap is disarmed or sprung.

    After a secret success the rest still roll, to no effect, as stopping would tell the players of it.
    """
    state, purposes, results = feature.adventure.state, feature.purposes(check), []
    state.particulars["on"] = feature.obstacle.name
    is_settled = False
    for name in names:
        told, withheld = len(state.events), len(state.withheld)
        results.append(result := roll(name))
        for tellings, start in ((state.events, told), (state.withheld, withheld)):
            tellings[start:] = [_without_keys(each, feature, check) for each in tellings[start:]]
        if is_settled:
            continue
        if (
            feature.trap
            and "disarms" in purposes
            and key(result.get("result") or "") in state.game.exploring.springs_on
        ):
            victims = [each for each in state.characters if each.name == result["who"]]
            spring(state, feature.trap.trap, victims, feature.obstacle)
            break
        is_settled = result.get("grade") in ("success", "critical") and _succeed(feature, check)
        if is_settled and not result["secret"]:
            break
    return results


def spend_time(feature: Feature, check: str) -> None:
    """A search takes one turn, however many take part."""
    state = feature.adventure.state
    if check in state.game.exploring.takes_a_turn and not state.world.fight:
        clock.pass_turns(state.play, 1)


def _without_keys(telling: Telling, feature: Feature, check: str) -> Telling:
    seen_as = feature.as_seen(check)
    words, instead = f" ({feature.obstacle.name})", f" ({seen_as})" if seen_as else ""
    shown = telling.public_check
    shown = shown and shown | {"heading": shown["heading"].replace(words, instead)}
    return replace(telling, public=telling.public.replace(words, instead), public_check=shown)


def _succeed(feature: Feature, check: str) -> bool:
    """Acts on a success, and says whether that leaves nothing for others to try."""
    state, purposes = feature.adventure.state, feature.purposes(check)
    if feature.trap and "disarms" in purposes:
        mark(state, feature.obstacle, DISARMED)
        state.confide(f"The {feature.obstacle.name} is disarmed.")
        return True
    if feature.door and feature.door.yields_to(purposes):
        mark(state, feature.obstacle, *(OPEN,) * ("unlocks" in purposes), *(FORCED,) * ("forces" in purposes))
        now = replace(feature.door, obstacle=Obstacle.named(state, feature.obstacle.name))
        state.confide(f"{capital(now.in_words)} is {'open' if now.is_passable else 'still shut'}.")
        return True
    if "listens" in purposes:
        doors = [feature.door] if feature.door else doors_of(state, feature.room)
        state.confide(" ".join(_beyond(feature.adventure, each) for each in doors) or "There is no exit.")
    elif {"finds_doors", "finds_traps"}.intersection(purposes):
        _find(feature, check)
    return False


def _find(feature: Feature, check: str) -> None:
    """Each success finds one thing. At a door or a trap, it finds no other of that kind."""
    adventure, state, purposes = feature.adventure, feature.adventure.state, feature.purposes(check)
    doors = [each for each in doors_of(state, feature.room) if not feature.door or each.exit == feature.door.exit]
    traps = [
        each
        for each in traps_of(state, feature.room)
        if not feature.trap or each.obstacle.name == feature.obstacle.name
    ]
    if "finds_doors" in purposes and (door := next((each for each in doors if each.is_hidden), None)):
        find_door(state, door)
    elif (
        "finds_doors" in purposes
        and feature.is_here
        and not feature.door
        and room_treasure.treasure_of(adventure, feature.room).hidden
    ):
        room_treasure.uncover(adventure)
    elif "finds_traps" in purposes and (trap := next((each for each in traps if each.is_hidden), None)):
        find_trap(state, trap)
    else:
        state.confide("The key has nothing more of that kind to find here.")


def _beyond(adventure: StoredAdventure, door: Door) -> str:
    room = door.exit.to and adventure.room(door.exit.to)
    living = [each for each in occupants_of(adventure, room) if each.left != 0] if room else []
    names = [each.in_words for each in living]
    return f"Beyond {door.in_words}: {listed(names) if names else 'no monsters'}."


def find_door(state: CampaignState, door: Door) -> None:
    mark(state, door.obstacle, FOUND)
    heard = " ".join(filter(None, ["They find a secret", door.exit.kind, door.exit.direction]))
    state.events.append(Telling(f"They find {door.in_words}, which was secret.", f"{heard}."))
