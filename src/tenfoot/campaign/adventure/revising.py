"""Puts a new version of an adventure in place of the old, keeping what has happened, and says what changed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from tenfoot.adventures.adventure import Adventure, Room, Span
from tenfoot.adventures.ways import with_both_ends
from tenfoot.campaign.adventure import room_treasure
from tenfoot.campaign.adventure.doors_and_traps import obstacle_names, rename_obstacles
from tenfoot.campaign.adventure.monsters_and_tables import install
from tenfoot.campaign.adventure.moving import follow_wandering_table
from tenfoot.campaign.adventure.occupants import groups_in, meet_occupants
from tenfoot.campaign.adventure.stored import AS_READ, RoomMemory, StoredAdventure, as_record, from_record
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.rulebook.monsters.room_ties import home_in
from tenfoot.words import key, listed

_PARTS = [each.name for each in fields(Room) if each.name != "key"]
_LISTED = 20


def first_version(state: CampaignState, adventure: Adventure) -> StoredAdventure:
    return StoredAdventure.write(state, install(state, adventure, was=Adventure("")))


def corrected(stored: StoredAdventure, old: Adventure, new: Adventure) -> None:
    """Stores the referee's own changes. Each room is also kept as it was read, for the next import to compare."""
    records, before = stored.state.records, {room.key: room for room in old.rooms}
    for room in new.rooms:
        if room != before.get(room.key) and not records.packed(AS_READ, room.key):
            records.put(AS_READ, room.key, as_record(before[room.key]) if room.key in before else {})
    for gone in before.keys() - {room.key for room in new.rooms}:
        records.put(AS_READ, gone, None)
    _replace(stored, old, new, {room.key: room.key for room in new.rooms if room.key in before})


def imported_again(stored: StoredAdventure, read: Adventure, *, keep_corrections: bool) -> None:
    """A correction stays for as long as the file says what it said when the correction was made."""
    state, old = stored.state, stored.whole()
    keys = _same_rooms(old, read)
    originals = state.records.all(AS_READ)
    for name in originals:
        state.records.put(AS_READ, name, None)
    new = _with_corrections(state, old, read, keys, originals) if keep_corrections else read
    _replace(stored, old, new, keys)


def _same_rooms(old: Adventure, new: Adventure) -> dict[str, str]:
    """The new key of each room that is still there. A room is known by its name if that is its alone, or by its key."""
    was, now = _by_unique_name(old.rooms), _by_unique_name(new.rooms)
    keys = {was[name]: now[name] for name in was if name in now}
    free = {room.key for room in new.rooms} - set(keys.values())
    texts = {room.key: room.text for room in new.rooms}
    alike = len(keys) + sum(room.key in free and texts[room.key] == room.text != "" for room in old.rooms)
    if key(old.name) != key(new.name) and 2 * alike < sum(not room.corridor for room in old.rooms):
        raise TenfootError(f"{new.name} is another adventure, and no edit of {old.name}. Remove that one first.")
    return keys | {room.key: room.key for room in old.rooms if room.key not in keys and room.key in free}


def _by_unique_name(rooms: Iterable[Room]) -> dict[str, str]:
    named = [(key(room.name), room.key) for room in rooms if room.name and not room.corridor]
    times = Counter(name for name, _ in named)
    return {name: room_key for name, room_key in named if times[name] == 1}


def _with_corrections(
    state: CampaignState, old: Adventure, read: Adventure, keys: dict[str, str], originals: Mapping[str, Any]
) -> Adventure:
    """Adds to `keys` the rooms that the referee wrote, which are kept too."""
    as_read = {room.key: room for room in read.rooms}
    own = [room for room in old.rooms if originals.get(room.key) == {} and room.key not in {**keys, **as_read}]
    keys |= {room.key: room.key for room in own}
    rooms, kept, lost = dict(as_read), [], []
    for room in old.rooms:
        if room in own:
            rooms[room.key] = _rekeyed(room, keys)
            state.records.put(AS_READ, room.key, {})
        elif originals.get(room.key) and room.key in keys:
            mine, theirs = _rekeyed(room, keys), as_read[keys[room.key]]
            original = _rekeyed(from_record(Room, originals[room.key]), keys)
            disputed = [part for part in _differing(original, mine) if part in _differing(mine, theirs)]
            stands = [part for part in disputed if part not in _differing(original, theirs)]
            rooms[theirs.key] = _taking(theirs, mine, stands)
            if stands:
                state.records.put(AS_READ, theirs.key, as_record(theirs))
                kept.append(_with_parts(theirs, stands))
            if overruled := [part for part in disputed if part not in stands]:
                lost.append(_with_parts(theirs, overruled))
    _tell(state, "Your corrections are kept in", kept + [room.key for room in own])
    _tell(state, "The file has changed, and replaces your corrections, in", lost)
    return replace(read, rooms=with_both_ends(list(rooms.values())))


def _rekeyed(room: Room, keys: Mapping[str, str]) -> Room:
    """The room under new keys. An exit to a room that is gone leads nobody knows where."""
    exits = [replace(each, to=keys.get(each.to or "")) for each in room.exits]
    new_key = keys.get(room.key, room.key)
    [alone, *_] = with_both_ends([Room(new_key, exits=tuple(exits)), *(Room(to) for to in {e.to for e in exits} if to)])
    return replace(room, key=new_key, exits=alone.exits)


def _taking(room: Room, other: Room, parts: list[str]) -> Room:
    """The room with some parts of another version of it. Spans are moved to fit whichever text it ends up with."""
    merged = replace(room, **{part: getattr(other, part) for part in parts})
    for part in _PARTS:
        source = other if part in parts else room
        if source.text != merged.text and isinstance(found := getattr(merged, part), tuple):
            tied: dict[str, Any] = {part: tuple(_tied(each, source.text, merged.text) for each in found)}
            merged = replace(merged, **tied)
    return merged


def _tied(finding: Any, was: str, now: str) -> Any:
    """A monster, treasure, trap or exit, with its span moved to where its words are in the new text."""
    if not getattr(finding, "span", None):
        return finding
    words = was[slice(*finding.span)]
    return replace(finding, span=Span(now.index(words), now.index(words) + len(words)) if words in now else None)


def _differing(one: Room, other: Room) -> list[str]:
    return [part for part in _PARTS if _meaning(getattr(one, part)) != _meaning(getattr(other, part))]


def _meaning(part: Any) -> Any:
    """A part of a room, apart from where in the text its findings are."""
    if not isinstance(part, tuple):
        return part
    return sorted(repr(replace(each, span=None) if hasattr(each, "span") else each) for each in part)


def _replace(stored: StoredAdventure, old: Adventure, new: Adventure, keys: Mapping[str, str]) -> None:
    state, party, here = stored.state, stored.whereabouts, stored.here
    if here and here.key not in keys:
        raise TenfootError(f"The party is in {here.called}, which would be gone. Move them first.")
    at_hand = groups_in(stored, here) if here else []
    _tell_changes(stored, old, new, keys)
    _carry_over(stored, old, new, keys)
    stored = StoredAdventure.write(state, install(state, new, was=old))
    if here:
        stored.place_party(replace(party, room=keys[here.key]))
        if stored.wandering != old.wandering:
            follow_wandering_table(stored)
        room_treasure.restock(stored)
        room = stored.room(keys[here.key])
        if groups_in(stored, room) != at_hand and not state.world.fight:
            state.play.world.at_hand = [
                each for each in state.world.at_hand if groups_in(stored, room) or not home_in(each)
            ]
            meet_occupants(stored, room)


def _carry_over(stored: StoredAdventure, old: Adventure, new: Adventure, keys: Mapping[str, str]) -> None:
    """Moves what is remembered of rooms and obstacles to their new keys, and forgets those that are gone."""
    memories = {room.key: stored.memory(room.key) for room in old.rooms if keys.get(room.key) != room.key}
    for was in memories:
        if was not in keys:
            room_treasure.forget_burning(stored, stored.room(was))
        stored.remember(was, RoomMemory())
    for was, memory in memories.items():
        if was in keys:
            stored.remember(keys[was], memory)
    remaining, names = {name for room in new.rooms for name in obstacle_names(room)}, dict[str, str | None]()
    for room in old.rooms:
        is_moved = any(keys.get(each) != each for each in (room.key, *(way.to for way in room.exits)) if each)
        now = obstacle_names(_rekeyed(room, keys) if is_moved else room)
        for was, name in zip(obstacle_names(room), now, strict=True):
            if room.key not in keys or name not in remaining:
                names.setdefault(was, None)
            elif name != was:
                names[was] = name
    rename_obstacles(stored.state, names)


def _tell_changes(stored: StoredAdventure, old: Adventure, new: Adventure, keys: Mapping[str, str]) -> None:
    state, now, told = stored.state, {room.key: room for room in new.rooms}, len(stored.state.events)
    pairs = [(room, now[keys[room.key]]) for room in old.rooms if room.key in keys]
    changed = [(room, _differing(_rekeyed(was, keys), room)) for was, room in pairs if was != room]
    gone, kept = [room for room in old.rooms if room.key not in keys], set(keys.values())
    if old.name != new.name:
        state.confide(f"{old.name} is now called {new.name}.")
    _tell(state, "Changed:", [_with_parts(room, parts) for room, parts in changed if parts])
    _tell(state, "Renumbered:", [f"{was.key} is now {room.key}" for was, room in pairs if was.key != room.key])
    _tell(state, "New:", [room.called for room in new.rooms if room.key not in kept])
    _tell(state, "Gone:", [room.called for room in gone])
    _tell(state, "What happened is forgotten in", [e.called for e in gone if stored.memory(e.key) != RoomMemory()])
    others = {"other text": "passages", "stat blocks": "stat_blocks", "tables": "tables"}
    was_rest, rest = as_record(replace(old, rooms=())), as_record(replace(new, rooms=()))
    _tell(state, "Changed too: its", [words for words, part in others.items() if was_rest.get(part) != rest.get(part)])
    if len(state.events) == told:
        state.confide(f"Nothing in {new.name} has changed.")


def _with_parts(room: Room, parts: list[str]) -> str:
    return f"{room.key} ({', '.join(dict.fromkeys('map' if each in ('floor', 'round') else each for each in parts))})"


def _tell(state: CampaignState, opening: str, items: list[str]) -> None:
    if items:
        more = [f"{len(items) - _LISTED:,} more"] if len(items) > _LISTED else []
        state.confide(f"{opening} {listed(items[:_LISTED] + more)}.")
