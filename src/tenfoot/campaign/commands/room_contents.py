"""A room's monsters, treasure, traps and exits, as a referee writes them in a command."""

import re
from dataclasses import replace

from tenfoot.adventures.adventure import Exit, Monsters, Room, Trap, Treasure, WayKind
from tenfoot.adventures.ways import OPPOSITE
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.commands.base import Part
from tenfoot.campaign.state import CampaignState
from tenfoot.dice.notation import Notation
from tenfoot.dice.sources import Highest
from tenfoot.errors import TenfootError
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.groups import MAX_CREATURES
from tenfoot.rulebook.monsters.room_ties import told_apart
from tenfoot.things.lists import DICE, read_hoard
from tenfoot.words import choose, key, quoted, tidy_name


class WrittenMonsters(Part):
    """`count` is a number or dice. They have the numbers of `stat_block`.

    `hp` is as in "5, 3, 2". With None, they keep any that the room lists for them.
    """

    name: str
    count: str = "1"
    hp: str | None = ""
    stat_block: str = ""

    def read(self, bestiary: Bestiary, room: Room) -> Monsters:
        name, count = tidy_name(self.name, "A monster's name"), Notation.read(self.count)
        if not 1 <= Highest().total(count.tree) <= MAX_CREATURES or count.at_most is not None:
            raise TenfootError(f"A room can have from 1 to {MAX_CREATURES:,} of a monster, not {quoted(self.count)}.")
        was = next((each for each in room.monsters if key(each.name) == key(name)), None)
        known = bestiary.find(self.stat_block).name if self.stat_block else _numbers_for(name, was, room, bestiary)
        written = was.count if was and was.count == self.count else count.text.replace(" ", "")
        hp = was.hp if was and self.hp is None else _hit_points(self.hp or "")
        return Monsters(name, written, hp, known, was.span if was else None)


def _hit_points(typed: str) -> tuple[int, ...]:
    each_one = typed.replace(",", " ").split()
    if not all(re.fullmatch("[1-9][0-9]{0,5}", each) for each in each_one):
        raise TenfootError(f'Write hit points as in "5, 3, 2", not {quoted(typed)}.')
    return tuple(map(int, each_one))


def _numbers_for(name: str, was: Monsters | None, room: Room, bestiary: Bestiary) -> str | None:
    """Monsters keep the stat block that they had, or that their room prints, before they take the rules'."""
    names = (was.stat_block if was else None, told_apart(name, room.key, 1), name)
    return next(filter(None, map(bestiary.exactly, filter(None, names))), None)


class WrittenTreasure(Part):
    """One thing or stack, as in "crown (800 gp)" or "2d6 sp". What is `hidden` takes a search."""

    words: str
    hidden: bool = False

    def read(self, state: CampaignState, room: Room) -> Treasure:
        words, dice = " ".join(self.words.split()), None
        if was := next((each for each in room.treasure if each.in_words == words), None):
            return replace(was, hidden=self.hidden, doubt="")
        if rolled := DICE.match(words):
            words, dice = words[rolled.end() :].strip(), Notation.read(rolled[0]).text
        hoard = read_hoard(f"1 {words}" if dice else words, state.lexicon)
        if len(hoard.things) != 1 or hoard.unread:
            raise TenfootError(f'{quoted(self.words)} is not one thing. Write each by itself, as in "ruby (50 gp)".')
        return Treasure(words if dice else hoard.things[0].words, dice, self.hidden)


class WrittenTrap(Part):
    """A failed `save` kills if it is `deadly`. A passed one avoids the `damage`, or halves it if `save_halves`.

    A save against "any" is one that the text does not name.
    """

    name: str = "trap"
    save: str | None = None
    damage: str | None = None
    deadly: bool = False
    save_halves: bool = False

    def read(self, room: Room | None = None) -> Trap:
        name = tidy_name(self.name, "A trap's name")
        if self.damage:
            Notation.read(self.damage)
        was = next((each for each in room.traps if key(each.name) == key(name)), None) if room else None
        save = self.save and tidy_name(self.save)
        trap = Trap(name, "" if save == "any" else save, self.damage or None, self.deadly, self.save_halves)
        return replace(trap, span=was.span) if was else trap


class WrittenExit(Part):
    """`to` is a room's key or name. Without one, it leaves the adventure."""

    to: str | None = None
    kind: WayKind = "passage"
    direction: str | None = None
    secret: bool = False
    locked: bool = False
    stuck: bool = False

    def read(self, stored: StoredAdventure, room: Room) -> Exit:
        to = stored.find(self.to).key if self.to and key(self.to) != "out" else None
        if to == room.key:
            raise TenfootError(f"An exit of room {room.key} cannot lead to itself.")
        direction = self.direction and choose("direction", self.direction, OPPOSITE)
        kind = "door" if self.kind == "passage" and (self.secret or self.locked or self.stuck) else self.kind
        return Exit(to, "", kind, direction or None, self.secret, self.locked, self.stuck)
