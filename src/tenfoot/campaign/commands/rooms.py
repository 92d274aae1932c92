"""Commands by which the referee says what has become of a room."""

from dataclasses import replace
from typing import Literal

from tenfoot.campaign.adventure import room_treasure
from tenfoot.campaign.adventure.occupants import GroupMemory, meet_occupants, occupants_of, remember_group, roll_numbers
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.notes import Note
from tenfoot.campaign.state import CampaignState
from tenfoot.errors import TenfootError
from tenfoot.rulebook.monsters.room_ties import home_in


class UncoverTreasure(Command):
    """Says that the treasure which is hidden in the party's room is found. It then lies before them."""

    do: Literal["uncover-treasure"] = "uncover-treasure"

    def apply(self, state: CampaignState) -> None:
        adventure = StoredAdventure.of(state)
        if not room_treasure.treasure_of(adventure, room := adventure.named_or_here(None)).hidden:
            raise TenfootError(f"{room.called} has no hidden treasure.")
        room_treasure.uncover(adventure)


class NoteRoom(Command):
    """Adds a secret note to a room, by default the party's."""

    do: Literal["note-room"] = "note-room"
    text: str
    room: str | None = None

    def apply(self, state: CampaignState) -> None:
        adventure = StoredAdventure.of(state)
        room = adventure.named_or_here(self.room)
        Note(text=self.text).apply(state)
        state.events[-1] = replace(state.events[-1], text=f"{room.called}. {state.events[-1].text}")
        memory = adventure.memory(room.key)
        memory.notes.append(self.text.strip())
        adventure.remember(room.key, memory)


class ClearRoom(Command):
    """Says that a room's monsters are gone, with no fight. With `restock`, they are all back as they were written."""

    do: Literal["clear-room"] = "clear-room"
    room: str | None = None
    restock: bool = False

    def apply(self, state: CampaignState) -> None:
        adventure = StoredAdventure.of(state)
        room = adventure.named_or_here(self.room)
        if state.world.fight:
            raise TenfootError("A fight is on. End it first.")
        if not any(self.restock or each.left != 0 for each in occupants_of(adventure, room)):
            raise TenfootError(f"{room.called} has no monsters.")
        if not self.restock:
            roll_numbers(adventure, room)
        for each in occupants_of(adventure, room):
            gone = each.memory.gone | ({"gone": each.memory.gone.get("gone", 0) + each.left} if each.left else {})
            remember_group(
                adventure, each.home, GroupMemory() if self.restock else replace(each.memory, gone=gone, survivors=[])
            )
        state.confide(f"The monsters of {room.called} are {'back' if self.restock else 'gone'}.")
        if room == adventure.here:
            state.play.world.at_hand = [each for each in state.world.at_hand if not home_in(each)]
            meet_occupants(adventure, room)
