"""A room's treasure. It lies before the party while they are there, and the room keeps it while they are not."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from tenfoot.adventures.adventure import Room, Treasure
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.dice.notation import Notation
from tenfoot.engine import events
from tenfoot.engine.things import treasure
from tenfoot.engine.things.places import Pile, before_the_party, consume, make, move
from tenfoot.engine.world import IN_A_ROOM, IN_THE_OPEN
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.reading import read_thing
from tenfoot.things.stacks import Things, first, minus, plus, read_all, words_of


@dataclass
class RoomTreasure:
    """A room's treasure: the `things` in it, and the entries of its text that are not things yet.

    An entry stays `unlaid` while it is hidden, or its dice are unrolled. For each of the others, `laid` records its
    words, its dice and how many have been taken, so that an edit of the text does not bring those back.
    """

    things: Things
    laid: dict[str, dict[str, Any]]
    unlaid: list[Treasure]

    @property
    def hidden(self) -> list[Treasure]:
        return [each for each in self.unlaid if each.hidden]


def treasure_of(adventure: StoredAdventure, room: Room) -> RoomTreasure:
    """A room's treasure as it now is. Nothing is rolled or changed."""
    world, memory = adventure.state.world, adventure.memory(room.key)
    if room == adventure.here:
        return _as_written(adventure, room, world.lying)
    kept = read_all(memory.things, adventure.state.lexicon)
    return _as_written(adventure, room, (*kept, *_burning_in(adventure, room).things(world)))


def _as_written(
    adventure: StoredAdventure,
    room: Room,
    things: Things,
    roll: Callable[[str], int] | None = None,
    *,
    found: bool = False,
) -> RoomTreasure:
    """Brings a room's things into line with its text, which may have been edited. What was taken stays taken."""
    lexicon, was_laid = adventure.state.lexicon, adventure.memory(room.key).stocked
    written = dict(_by_name(room, lexicon))
    hoard = RoomTreasure(things, dict(was_laid), [])
    for name in {**was_laid, **written}:
        entry, was = written.get(name), was_laid.get(name)
        if was and was["written"] == (entry and entry.in_words):
            continue
        taken, number = _take_back(hoard, was, lexicon) if was else (0, 0)
        if entry is None:
            hoard.laid[name] = {"written": None, "words": None, "dice": None, "taken": taken}
            continue
        rolled = number if was and was["dice"] == entry.dice else None
        if (entry.hidden and not (was or found)) or (entry.dice and rolled is None and roll is None):
            hoard.unlaid.append(entry)
            continue
        thing = adventure.state.game.item_names.as_found(entry.thing(lexicon))
        if entry.dice:
            count = max(0, roll(entry.dice) if roll and rolled is None else rolled or 0)
            thing = replace(thing, count=count, written="")
        left = thing.changed(count=max(0, thing.count - taken))
        hoard.things = plus(hoard.things, [left] if left.count else [])
        words = left.words if left.count else None
        hoard.laid[name] = {"written": entry.in_words, "words": words, "dice": entry.dice, "taken": taken}
    return hoard


def _take_back(hoard: RoomTreasure, was: dict[str, Any], lexicon: Lexicon) -> tuple[int, int]:
    """Removes what is left of an entry. Returns how many of it have been taken, and how many there were in all."""
    if was["words"] is None:
        return was["taken"], was["taken"]
    laid = read_thing(was["words"], lexicon)
    left = first((each for each in hoard.things if each.identity == laid.identity), laid.count)
    hoard.things = minus(hoard.things, left)
    return was["taken"] + laid.count - sum(each.count for each in left), was["taken"] + laid.count


def _by_name(room: Room, lexicon: Lexicon) -> Iterator[tuple[str, Treasure]]:
    """An entry is known by its thing's name, so that a change of its count or its worth makes no second one."""
    times = Counter[str]()
    for entry in room.treasure:
        name = entry.thing(lexicon).likeness
        times[name] += 1
        yield f"{name} {times[name]}", entry


def restock(adventure: StoredAdventure, *, found: bool = False) -> None:
    """Lays out what is written of the party's room and does not lie there yet. The players are told nothing."""
    room, play = adventure.named_or_here(None), adventure.state.play

    def roll(dice: str) -> int:
        play.rolling("the treasure of room {}", room.key)
        return play.dice.total(Notation.read(dice).tree)

    was, memory = play.world.lying, adventure.memory(room.key)
    hoard = _as_written(adventure, room, was, roll, found=found)
    if hoard.laid != memory.stocked:
        consume(play, was, before_the_party(play.world))
        make(play, hoard.things, before_the_party(play.world))
        memory.stocked = hoard.laid
        adventure.remember(room.key, memory)


def uncover(adventure: StoredAdventure) -> None:
    play = adventure.state.play
    was = play.world.lying
    restock(adventure, found=True)
    play.tell(events.Found, minus(play.world.lying, was))


def arrive(adventure: StoredAdventure) -> None:
    room, play = adventure.named_or_here(None), adventure.state.play
    play.world.here = IN_A_ROOM
    memory, burning = adventure.memory(room.key), _burning_in(adventure, room)
    make(play, read_all(memory.things, adventure.state.lexicon), before_the_party(play.world))
    move(play, burning.things(play.world), burning, before_the_party(play.world))
    memory.things = []
    adventure.remember(room.key, memory)
    restock(adventure)


def leave(adventure: StoredAdventure) -> None:
    """What lies before the party stays in their room. If they are in none, it is left behind for good."""
    play = adventure.state.play
    if room := adventure.here:
        here, memory = before_the_party(play.world), adventure.memory(room.key)
        move(play, [each for each in play.world.lying if each.lit], here, _burning_in(adventure, room))
        memory.things = list(words_of(play.world.lying))
        adventure.remember(room.key, memory)
        consume(play, play.world.lying, here)
    play.world.here = IN_THE_OPEN
    treasure.leave(play)


def forget_burning(adventure: StoredAdventure, room: Room) -> None:
    burning, play = _burning_in(adventure, room), adventure.state.play
    consume(play, burning.things(play.world), burning)


def _burning_in(adventure: StoredAdventure, room: Room) -> Pile:
    """These stay in the world, where they burn down. The pile's name outlasts a change of the room's key."""
    return Pile(f"burning in visited room {adventure.memory(room.key).visited}")
