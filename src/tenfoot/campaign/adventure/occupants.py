"""The monsters of a room: meeting them, and remembering the dead and the wounded."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

from tenfoot.adventures.adventure import Monsters, Room
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.survivors import is_gone
from tenfoot.dice.notation import Notation
from tenfoot.engine import encounters
from tenfoot.engine.world import Creature, Fight
from tenfoot.frozen import frozen
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.room_ties import HOME, home_in
from tenfoot.words import key, listed, one_or_more

_UNROLLED = ""


@dataclass
class GroupMemory:
    """What has become of a room's monsters of one kind.

    `rolled` has their number, by the dice that gave it. `gone` counts those who are dead or fled, by that word. Each of
    the `survivors` of a fight has its hit points, as in "3/5", and whatever else was rolled or supplied for it.
    """

    rolled: dict[str, int] = field(default_factory=dict)
    gone: dict[str, int] = field(default_factory=dict)
    survivors: list[dict[str, Any]] = field(default_factory=list)
    # How many more there have been than were written, as when some were summoned.
    more: int = 0


@frozen
class Occupants:
    """Some of a room's monsters as they now are. `stat_block` is None while nobody knows their numbers."""

    written: Monsters
    memory: GroupMemory
    stat_block: str | None
    home: str

    @property
    def left(self) -> int | None:
        """How many there are, or None while that is yet to be rolled."""
        count = self.written.count
        number = int(count) if count.isdecimal() else self.memory.rolled.get(count)
        return None if number is None else max(0, number + self.memory.more - sum(self.memory.gone.values()))

    @property
    def count(self) -> str:
        return self.written.count if self.left is None else str(self.left)

    @property
    def in_words(self) -> str:
        return one_or_more(self.count, self.written.name)

    @property
    def hit_points(self) -> list[int]:
        """What each has now, as far as that is printed or has been rolled."""
        if self.left is None:
            return list(self.written.hp)
        return [int(one["hp"].partition("/")[0]) for one in self.each_one if one["hp"] != _UNROLLED]

    @property
    def each_one(self) -> list[dict[str, Any]]:
        """The numbers of each that is left: first those who have fought, then any others as they are printed."""
        printed, left = self.written.hp, self.left or 0
        fought = len(self.memory.survivors) + sum(self.memory.gone.values())
        fresh = [str(hp) for hp in (printed * left if len(printed) == 1 else printed[fought:])]
        return [*self.memory.survivors, *({"hp": hp} for hp in [*fresh, *[_UNROLLED] * left])][:left]

    @property
    def groups(self) -> list[str]:
        """Those that can be fought, as a referee would call for them."""
        if self.stat_block is None:
            return []
        if self.left is None:
            return [self._group(self.written.count, [str(hp) for hp in self.written.hp], {})]
        runs = [list(run) for _, run in groupby(self.each_one, key=_what_a_group_shares)]
        return [self._group(str(len(run)), [one["hp"] for one in run], run[0]) for run in runs]

    def _group(self, count: str, hp: list[str], given: dict[str, Any]) -> str:
        listing = ",".join(hp[:1] if len(set(hp)) == 1 else hp)
        pairs = (f"{name}={value}" for name, value in (given | {"hp": listing, HOME: self.home}).items() if value != "")
        return " ".join([count.replace(" ", ""), self.stat_block or "", *pairs])


def _what_a_group_shares(one: dict[str, Any]) -> dict[str, Any]:
    """All but its hit points, of which only whether they are wounded, printed or unrolled."""
    return one | {"hp": re.sub("[0-9]+", "#", one["hp"])}


def occupants_of(adventure: StoredAdventure, room: Room) -> list[Occupants]:
    memories, times, found = adventure.memory(room.key).monsters if room.monsters else {}, Counter[str](), []
    for each in room.monsters:
        name = key(each.name).replace("=", "").replace(":", "")
        times[name] += 1
        name += f"-{times[name]}" if times[name] > 1 else ""
        stat_block = _stat_block(each, adventure.state.game.bestiary)
        found.append(Occupants(each, GroupMemory(**memories.get(name, {})), stat_block, f"{room.key}:{name}"))
    return found


def _stat_block(monsters: Monsters, bestiary: Bestiary) -> str | None:
    """Numbers that have been pasted since the adventure was read are used, and those since removed are not."""
    return bestiary.exactly(monsters.stat_block or monsters.name) or bestiary.exactly(monsters.name)


def groups_in(adventure: StoredAdventure, room: Room) -> list[str]:
    return [group for each in occupants_of(adventure, room) for group in each.groups]


def remember_group(adventure: StoredAdventure, home: str, remembered: GroupMemory) -> None:
    room_key, _, name = home.rpartition(":")
    memory = adventure.memory(room_key)
    memory.monsters.pop(name, None)
    memory.monsters |= {name: asdict(remembered)} if remembered != GroupMemory() else {}
    adventure.remember(room_key, memory)


def roll_numbers(adventure: StoredAdventure, room: Room) -> None:
    """Settles each count that is dice. It is rolled only once."""
    play = adventure.state.play
    for each in occupants_of(adventure, room):
        if each.left is None:
            play.rolling("the number of {}", each.written.name)
            count = each.written.count
            each.memory.rolled = {count: max(1, play.dice.total(Notation.read(count).tree))}
            remember_group(adventure, each.home, each.memory)


def meet_occupants(adventure: StoredAdventure, room: Room) -> None:
    """Makes a room's monsters the encounter at hand, along with any that are there already."""
    state = adventure.state
    roll_numbers(adventure, room)
    world, groups = state.play.world, groups_in(adventure, room)
    if world.at_hand:
        world.at_hand = [*groups, *(each for each in world.at_hand if not home_in(each))]
    else:
        encounters.meet(state.play, groups)
    if unknown := [each.written.name for each in occupants_of(adventure, room) if each.left and not each.stat_block]:
        state.notices.append(f"No numbers are known for {listed(unknown)}. Paste a stat block, or match a known one.")


def remember_fight(state: CampaignState, fight: Fight) -> None:
    """Returns each monster that came from a room to it, as the fight has left it."""
    if (adventure := StoredAdventure.if_any(state)) is None:
        return
    by_home: dict[str, list[Creature]] = {}
    for monster in fight.monsters:
        if monster.group and monster.group.home:
            by_home.setdefault(monster.group.home, []).append(monster)
    for home, monsters in by_home.items():
        room = adventure.keyed(home.rpartition(":")[0])
        for each in occupants_of(adventure, room) if room else ():
            if each.home == home:
                remember_group(adventure, home, _after(each, monsters))


def _after(occupants: Occupants, monsters: list[Creature]) -> GroupMemory:
    remembered = occupants.memory
    gone = list(filter(is_gone, monsters))
    return GroupMemory(
        rolled=remembered.rolled,
        gone=dict(Counter(remembered.gone) + Counter(str(each.out) for each in gone)),
        survivors=[_survivor(each) for each in monsters if each not in gone],
        more=remembered.more + max(0, len(monsters) - (occupants.left or 0)),
    )


def _survivor(monster: Creature) -> dict[str, Any]:
    assert monster.group
    given = {name: value for name, value in monster.group.given.items() if name != HOME and " " not in str(value)}
    rolled = {name: monster.counts[name] for name in monster.group.unsettled}
    return given | rolled | {"hp": f"{monster.hp}/{max(monster.hp, monster.max_hp)}"}
