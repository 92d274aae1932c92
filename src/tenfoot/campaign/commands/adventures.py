"""Commands that import an adventure, write and correct its rooms, and remove it."""

import re
from dataclasses import replace
from typing import Any, Literal

from pydantic import Base64Bytes, Field

from tenfoot.adventures.adventure import Adventure, Room
from tenfoot.adventures.ways import with_exits
from tenfoot.campaign.adventure import revising, room_treasure
from tenfoot.campaign.adventure.doors_and_traps import obstacle_names, rename_obstacles
from tenfoot.campaign.adventure.monsters_and_tables import install, other_monsters
from tenfoot.campaign.adventure.moving import go_out
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.base import Command, Part
from tenfoot.campaign.commands.room_contents import WrittenExit, WrittenMonsters, WrittenTrap, WrittenTreasure
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import Advice, TenfootError
from tenfoot.files import decode
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.words import counted, key, listed, printable, quoted, singulars, tidy_name, unknown

MAX_FINDINGS = 100

_KEY = re.compile(r"[^\W_][\w.-]{0,19}(?<!\.)")


class AdventureFile(Part):
    """A file's `text`, or its bytes in `base64`. `name` is the file's, without its folder or ending."""

    text: str = ""
    base64: Base64Bytes = b""
    name: str = ""

    @property
    def contents(self) -> str:
        return self.text or decode(self.base64, quoted(self.name))


def _check_no_fight(state: CampaignState) -> None:
    if state.world.fight:
        raise TenfootError("A fight is on. End it first.")


class ImportAdventure(Command):
    """Reads an adventure from pasted `text`, or from `files`, and makes it the campaign's.

    With `replace` it is an edit of the one that is there, and what has happened in each room is kept.
    """

    do: Literal["import-adventure"] = "import-adventure"
    text: str = ""
    files: list[AdventureFile] = []
    replace: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        from tenfoot.readers.adventures.own_export import is_exported

        stored = StoredAdventure.if_any(state)
        if stored and not self.replace:
            raise TenfootError(f"This campaign has an adventure already: {stored.name}.", Advice.REPLACE_ADVENTURE)
        read = self.read(state)
        rooms = sum(not room.corridor for room in read.rooms)
        state.confide(f"Imported {read.name}, with {counted(rooms, 'room')}.")
        if stored:
            _check_no_fight(state)
            exported = any(map(is_exported, [self.text, *(each.contents for each in self.files)]))
            revising.imported_again(stored, read, keep_corrections=not exported)
        else:
            revising.first_version(state, read)
        strange = list(dict.fromkeys(each.name for room in read.rooms for each in room.monsters if not each.known))
        state.notices += [f"No numbers are known for {listed(strange)}."] if strange else []
        state.notices += read.cautions
        return {"name": read.name, "rooms": len(read.rooms), "unknown": strange, "unread": read.cautions}

    def read(self, state: CampaignState) -> Adventure:
        from tenfoot.readers.adventures.reader import read_adventure
        from tenfoot.readers.adventures.written_keys import Source

        sources = [Source(each.contents, printable(each.name)) for each in self.files]
        sources += [Source(self.text, "")] if self.text.strip() or not sources else []
        return read_adventure(sources, other_monsters(state))

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "replace": self.replace}


class NewAdventure(Command):
    """Starts an adventure that has no rooms yet."""

    do: Literal["new-adventure"] = "new-adventure"
    name: str

    def apply(self, state: CampaignState) -> None:
        if stored := StoredAdventure.if_any(state):
            raise TenfootError(f"This campaign has an adventure already: {stored.name}. Remove that one first.")
        stored = revising.first_version(state, Adventure(tidy_name(self.name, "An adventure's name")))
        state.confide(f"Began {stored.name}. It has no rooms yet.")


class RemoveAdventure(Command):
    """Removes the adventure, with its monsters and tables, and all that its rooms remember."""

    do: Literal["remove-adventure"] = "remove-adventure"

    def apply(self, state: CampaignState) -> None:
        stored = StoredAdventure.of(state)
        _check_no_fight(state)
        if stored.here:
            go_out(stored)
        adventure = stored.whole()
        rename_obstacles(state, {name: None for room in adventure.rooms for name in obstacle_names(room)})
        for room in adventure.rooms:
            room_treasure.forget_burning(stored, room)
        install(state, Adventure(""), was=adventure)
        stored.erase()
        state.confide(f"Removed {adventure.name}, with its monsters and tables, and all that its rooms remembered.")


class WriteRoom(Command):
    """Corrects a room, or with `new` adds one under that key. What is left out stays as it is.

    New `text` is read for monsters, treasure, traps and exits. Any of those that are given replace what was found.
    """

    do: Literal["write-room"] = "write-room"
    room: str
    new: bool = False
    name: str | None = None
    text: str | None = None
    monsters: list[WrittenMonsters] | None = Field(default=None, max_length=MAX_FINDINGS)
    treasure: list[WrittenTreasure] | None = Field(default=None, max_length=MAX_FINDINGS)
    traps: list[WrittenTrap] | None = Field(default=None, max_length=MAX_FINDINGS)
    exits: list[WrittenExit] | None = Field(default=None, max_length=MAX_FINDINGS)

    def apply(self, state: CampaignState) -> dict[str, Any]:
        stored = StoredAdventure.of(state)
        old = stored.whole()
        room = self._blank(stored) if self.new else stored.find(self.room)
        adventure = self._with_words(state, old, room)
        room = next(each for each in adventure.rooms if each.key == room.key)
        if self.monsters is not None:
            bestiary = Bestiary(state.rules, {**state.game.imported, **adventure.stat_blocks})
            room = replace(room, monsters=tuple(each.read(bestiary, room) for each in self.monsters))
        if self.treasure is not None:
            room = replace(room, treasure=tuple(each.read(state, room) for each in self.treasure))
        if self.traps is not None:
            room = replace(room, traps=tuple(each.read(room) for each in self.traps))
        rooms = [room if each.key == room.key else each for each in adventure.rooms]
        if self.exits is not None:
            rooms = with_exits(rooms, room, [each.read(stored, room) for each in self.exits])
        revising.corrected(stored, old, replace(adventure, rooms=tuple(rooms)))
        return {"room": room.key}

    def _blank(self, stored: StoredAdventure) -> Room:
        room_key = self.room.strip().rstrip(".")
        if not _KEY.fullmatch(room_key):
            raise TenfootError(f"A room's key is short and has no spaces, such as 12 or B3, not {quoted(self.room)}.")
        if taken := stored.keyed(room_key):
            raise TenfootError(f"That key is taken, by {taken.called}.")
        return Room(room_key)

    def _with_words(self, state: CampaignState, adventure: Adventure, room: Room) -> Adventure:
        from tenfoot.readers.adventures.own_export import reread

        name = room.name if self.name is None else self.name.strip() and tidy_name(self.name, "A room's name")
        text = room.text if self.text is None else printable(re.sub(r"\r\n?|\f", "\n", self.text)).strip()
        if not self.new and (name, text) == (room.name, room.text):
            return adventure
        edited = replace(room, name=name, text=text)
        rooms = [*adventure.rooms, edited] if self.new else [edited if e == room else e for e in adventure.rooms]
        read = reread(adventure, replace(adventure, rooms=tuple(rooms)), other_monsters(state))
        heard = set(adventure.cautions)
        state.notices += [each for each in read.cautions if each not in heard]
        return read

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "room": self.room}


class RemoveRoom(Command):
    """Takes a room out of the adventure, with the exits that lead to it."""

    do: Literal["remove-room"] = "remove-room"
    room: str

    def apply(self, state: CampaignState) -> None:
        stored = StoredAdventure.of(state)
        old, room = stored.whole(), stored.find(self.room)
        place = old.rooms.index(room)
        above = old.rooms[place - 1].key if place else None
        rooms = tuple(each for each in with_exits(old.rooms, room, []) if each.key != room.key)
        passages = tuple(replace(each, after=above) if each.after == room.key else each for each in old.passages)
        revising.corrected(stored, old, replace(old, rooms=rooms, passages=passages))


class MatchMonster(Command):
    """Gives a known monster's numbers to all of the adventure's monsters of this `name`."""

    do: Literal["match-monster"] = "match-monster"
    name: str
    to: str

    def apply(self, state: CampaignState) -> None:
        stored, known = StoredAdventure.of(state), state.game.bestiary.find(self.to).name
        old = stored.whole()
        names = {each.name: None for room in old.rooms for each in room.monsters}
        if not (meant := [name for name in names if key(name) in singulars(key(self.name))]):
            raise unknown("monster in this adventure", self.name, names)

        def matched(room: Room) -> Room:
            monsters = (replace(each, stat_block=known) if each.name in meant else each for each in room.monsters)
            return replace(room, monsters=tuple(monsters))

        state.confide(f"{meant[0]} has the numbers of {known}.")
        revising.corrected(stored, old, replace(old, rooms=tuple(map(matched, old.rooms))))
