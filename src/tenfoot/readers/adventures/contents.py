"""Finds what is in an adventure's words: its stat blocks and tables, and each room's contents and exits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tenfoot.adventures.adventure import Adventure, Room
from tenfoot.adventures.ways import with_both_ends
from tenfoot.random_tables.table import RandomTable
from tenfoot.readers.adventures.draft import Draft
from tenfoot.readers.adventures.exits import RoomDirectory, exits_in
from tenfoot.readers.adventures.memo import Memo
from tenfoot.readers.adventures.monsters import KnownMonsters
from tenfoot.readers.adventures.tables import TablesAt, tables_in, wandering_among
from tenfoot.readers.adventures.traps import traps_in
from tenfoot.readers.adventures.treasure import treasure_in
from tenfoot.readers.outline.prose import Prose
from tenfoot.readers.pasted_tables.reader import read_together
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.things.lexicon import Lexicon

_STATISTICS = re.compile(r"\b(?:AC|HD|Armou?r Class|Hit Dice):? ?\d(?:[^()\n.]|\.(?! [A-Z])|\([^()\n]{0,200}\))*")


def with_contents(draft: Draft, bestiary: Bestiary, memo: Memo | None = None) -> Adventure:
    """The adventure, with all that its words tell. A room on a map keeps the exits, and any monsters, that it has."""
    rooms, memo = draft.rooms, memo or Memo()
    known = KnownMonsters(bestiary, memo)
    for passage in draft.passages:
        known.learn(passage.text)
    for room in rooms:
        known.learn(room.text, room)

    general = [found for passage in draft.passages for found in tables_in(passage.text, "Table")]
    in_rooms = {room.key: list(tables_in(room.text, f"Room {room.key}")) for room in rooms}
    tables, faults = _sound_tables([*general, *(found for each in in_rooms.values() for found in each)])

    everywhere = RoomDirectory({written: room for level in reversed(draft.levels) for written, room in level.items()})
    lexicon = bestiary.rules.sheets.wardrobe.lexicon
    directories = [RoomDirectory(level, otherwise=everywhere) for level in draft.levels]
    titles = [[(written, room.key, room.name) for written, room in level.items()] for level in draft.levels]
    read_room = memo.keeping(
        lambda room, level: _read_room(room, in_rooms[room.key], known, directories[level], lexicon),
        step="rooms",
        depends_on=(known.knowledge, titles),
    )
    read = [read_room(room, number) for number, level in enumerate(draft.levels) for room in level.values()]
    return Adventure(
        name=draft.name,
        rooms=with_both_ends(read),
        passages=tuple(draft.passages),
        stat_blocks=known.stat_blocks,
        tables=tables,
        wandering=wandering_among(tables),
        unread=(*draft.unread, *known.unread, *faults),
    )


def _sound_tables(found: Iterable[TablesAt]) -> tuple[tuple[RandomTable, ...], list[str]]:
    """The tables that can be rolled, each with a name of its own, and a sentence on each that cannot."""
    read = read_together([table for each in found for table in each.tables])
    faults = [f"The table {each.name} cannot be rolled. {' '.join(each.faults)}" for each in read if each.faults]
    return tuple(each.table for each in read if not each.faults), faults


def _read_room(
    room: Room, tables: Sequence[TablesAt], known: KnownMonsters, directory: RoomDirectory, lexicon: Lexicon
) -> Room:
    prose = Prose(room.text)
    # What a table may bring is not in the room, and a monster's own poison is no trap.
    words = _blanked(prose.words, [(prose.read_at(each.start), prose.read_at(each.end)) for each in tables])
    description = _blanked(words, [each.span() for each in _STATISTICS.finditer(words)])
    monsters = tuple(map(known.matched, room.monsters)) or known.monsters_in(prose, words, room)
    return replace(
        room,
        monsters=monsters,
        treasure=treasure_in(prose, description, monsters, lexicon),
        traps=room.traps or traps_in(prose, description),
        exits=room.exits if room.floor else exits_in(prose, description, room, directory),
    )


def _blanked(words: str, places: Iterable[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in places:
        pieces += [words[done:start], " " * (end - start)]
        done = end
    return "".join([*pieces, words[done:]])
