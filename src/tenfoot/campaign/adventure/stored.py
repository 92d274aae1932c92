"""An adventure in a campaign's records. Each room is a record of its own, so a move reads only those that it passes."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from tenfoot.adventures.adventure import Adventure, Room
from tenfoot.adventures.distances import feet_across
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import Advice, TenfootError
from tenfoot.words import key, listed, quoted, unknown

T = TypeVar("T", Room, Adventure)

# The kinds of record. All but the first are by a room's key.
ADVENTURE, ROOM, MEMORY, AS_READ = "adventure", "room", "room memory", "room as read"

_PLACE_WORD = re.compile(r"(?:room|area)\s*", re.IGNORECASE)


@dataclass
class Whereabouts:
    """Where the party is: in no `room` while they are outside.

    `came_by` is the way by which they entered it. `feet` have been walked since a turn last passed. If monsters have
    stopped them on a way, `owed` has the turns that are left of it. `entered` counts the rooms that they have been in.
    """

    room: str | None = None
    came_by: str | None = None
    feet: int = 0
    owed: dict[str, int] = field(default_factory=dict)
    entered: int = 0
    # The table of wandering monsters that the rules had before the adventure's own.
    wandering_before: str | None = None


@dataclass
class RoomMemory:
    """What has happened in a room. `visited` is its place among those entered, from 1, or else 0.

    `monsters` has the record of each `Band`, by its name. `stocked` is the written treasure that has been laid out,
    and `things` is what lay there when the party last left.
    """

    visited: int = 0
    monsters: dict[str, dict[str, Any]] = field(default_factory=dict)
    stocked: dict[str, dict[str, Any]] = field(default_factory=dict)
    things: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class StoredAdventure:
    def __init__(self, state: CampaignState, head: dict[str, Any]) -> None:
        self.state, self._records = state, state.records
        self.name: str = head["name"]
        self.is_to_scale: bool = head["is_to_scale"]
        self.wandering: str | None = head["wandering"]
        self._rooms: dict[str, Room | None] = {}

    @classmethod
    def if_any(cls, state: CampaignState) -> "StoredAdventure | None":
        head = state.records.get(ADVENTURE, "head")
        return cls(state, head) if head else None

    @classmethod
    def of(cls, state: CampaignState) -> "StoredAdventure":
        if (stored := cls.if_any(state)) is None:
            raise TenfootError("This campaign has no adventure.", Advice.IMPORT_ADVENTURE)
        return stored

    @classmethod
    def write(cls, state: CampaignState, adventure: Adventure) -> "StoredAdventure":
        """Stores what is written, in place of any that was. What rooms remember is left as it is."""
        records, rooms = state.records, {room.key.casefold(): room for room in adventure.rooms}
        head = {"name": adventure.name, "is_to_scale": adventure.is_to_scale, "wandering": adventure.wandering}
        records.put(ADVENTURE, "head", head)
        records.put(ADVENTURE, "keys", list(rooms))
        records.put(ADVENTURE, "rest", as_record(replace(adventure, rooms=())))
        for gone in set(records.newest_keys(ROOM)) - rooms.keys():
            records.put(ROOM, gone, None)
        for name, room in rooms.items():
            records.put(ROOM, name, as_record(room))
        return cls(state, head)

    def erase(self) -> None:
        for kind in (ADVENTURE, ROOM, MEMORY, AS_READ):
            for name in self._records.newest_keys(kind):
                self._records.put(kind, name, None)

    def without_rooms(self) -> Adventure:
        return from_record(Adventure, self._records.get(ADVENTURE, "rest"))

    def whole(self) -> Adventure:
        return replace(self.without_rooms(), rooms=tuple(self.rooms()))

    @property
    def keys(self) -> list[str]:
        """Every room's key in lower case, in the author's order."""
        return list(self._records.get(ADVENTURE, "keys"))

    def rooms(self) -> Iterator[Room]:
        return map(self.room, self.keys)

    def keyed(self, room_key: str) -> Room | None:
        if (name := room_key.casefold()) not in self._rooms:
            record = self._records.get(ROOM, name)
            self._rooms[name] = record and from_record(Room, record)
        return self._rooms[name]

    def room(self, room_key: str) -> Room:
        if (room := self.keyed(room_key)) is None:
            raise TenfootError(f"There is no room with the key {quoted(room_key)}.")
        return room

    def find(self, typed: str) -> Room:
        """A room by its key, its name or some words of it. Of several with one name, one next to the party is meant."""
        words = typed.strip()
        if room := self.keyed(words.rstrip(".")) or self.keyed(_PLACE_WORD.sub("", words, count=1)):
            return room
        here = self.here
        beside = {each.to: self.room(each.to) for each in (here.exits if here else ()) if each.to}
        named = _called(words, list(beside.values())) or _called(words, list(self.rooms()))
        named = named or [each for each in self.rooms() if f"-{key(words)}-" in f"-{key(each.name)}-" and key(words)]
        if len(named) > 1:
            raise TenfootError(f"{quoted(words)} could be {listed([each.called for each in named[:10]], 'or')}.")
        if not named:
            is_a_number = words[:1].isdigit()
            raise unknown("room", words, [each.key if is_a_number else each.name or each.key for each in self.rooms()])
        return named[0]

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(**self._records.get(ADVENTURE, "party", {}))

    def place_party(self, whereabouts: Whereabouts) -> None:
        self._records.put(ADVENTURE, "party", asdict(whereabouts))
        self.state.play.world.room_size = feet_across(self.here) if self.here else None

    @property
    def here(self) -> Room | None:
        room_key = self.whereabouts.room
        return None if room_key is None else self.room(room_key)

    def named_or_here(self, typed: str | None) -> Room:
        if (room := self.find(typed) if typed else self.here) is None:
            raise TenfootError(f"The party is in no room of {self.name}.", Advice.ENTER_ADVENTURE)
        return room

    def memory(self, room_key: str) -> RoomMemory:
        return RoomMemory(**self._records.get(MEMORY, room_key.casefold(), {}))

    def memories(self) -> dict[str, RoomMemory]:
        """Those of the rooms that have any, by the key in lower case."""
        return {name: RoomMemory(**record) for name, record in self._records.all(MEMORY).items()}

    def remember(self, room_key: str, memory: RoomMemory) -> None:
        self._records.put(MEMORY, room_key.casefold(), asdict(memory) if memory != RoomMemory() else None)


def _called(words: str, rooms: list[Room]) -> list[Room]:
    wanted = key(words).removeprefix("the-")
    return [room for room in rooms if wanted in (key(room.name).removeprefix("the-"), key(room.called)) and wanted]


def as_record(value: T) -> Any:
    return _adapter(type(value).__name__).dump_python(value, mode="json", exclude_defaults=True)


def from_record(kind: type[T], record: Any) -> T:
    return _adapter(kind.__name__).validate_python(record)  # type: ignore[no-any-return]


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    """Each is built when it is first wanted, as a move needs only that for a room."""
    return TypeAdapter(Room if kind == Room.__name__ else Adventure)
