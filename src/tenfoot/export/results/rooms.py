"""A room as it now is: the author's text, and what has become of its monsters, treasure, traps and exits."""

from collections.abc import Sequence
from typing import Literal

from tenfoot.adventures.adventure import Adventure, Treasure
from tenfoot.campaign.adventure.doors_and_traps import Door, RoomTrap
from tenfoot.campaign.adventure.occupants import Occupants
from tenfoot.campaign.views.rooms import RoomView
from tenfoot.export.document import Block, Document, Lines, Section, paragraph, section
from tenfoot.export.listing import ListRow
from tenfoot.export.results.adventures import exit_in_words, trap_in_words
from tenfoot.export.rows import Tag
from tenfoot.frozen import frozen
from tenfoot.text.lines import LabelledLine
from tenfoot.things.thing import Thing
from tenfoot.words import capital, listed

Kind = Literal["monsters", "treasure", "unsure", "traps", "exits", "tried", "notes"]


@frozen
class RoomEntry:
    """Its `subject` is what a page's buttons act on, if anything."""

    words: str
    subject: Occupants | Thing | Treasure | RoomTrap | Door | None = None


@frozen
class RoomPart:
    kind: Kind
    entries: Sequence[RoomEntry]

    @property
    def line(self) -> LabelledLine:
        return LabelledLine(capital(self.kind), "; ".join(each.words for each in self.entries))


def room_parts(view: RoomView) -> list[RoomPart]:
    """All that is said of a room besides its text. Empty parts are left out."""
    exits = [RoomEntry(_door_in_words(each, view), each) for each in view.doors]
    parts = [
        RoomPart("monsters", [RoomEntry(_occupants_in_words(each), each) for each in view.occupants]),
        RoomPart("treasure", _treasure(view)),
        RoomPart("unsure", [RoomEntry(" ".join(view.room.uncounted))] if view.room.uncounted else []),
        RoomPart("traps", [RoomEntry(f"{trap_in_words(each.trap)}, {each.state}", each) for each in view.traps]),
        RoomPart("exits", exits or [RoomEntry("none is written")]),
        RoomPart("tried", list(map(RoomEntry, view.tries))),
        RoomPart("notes", list(map(RoomEntry, view.notes))),
    ]
    return [each for each in parts if each.entries]


def room_section(view: RoomView) -> Section:
    title = f"{view.room.called} ({whether_entered(view).text})"
    return section(title, *_as_written(view.room.text), Lines("terms", [each.line for each in room_parts(view)]))


def whether_entered(view: RoomView) -> Tag:
    return Tag("the party is here", "good") if view.here else Tag("visited" if view.visited else "not yet entered")


def adventure_document(adventure: Adventure, views: Sequence[RoomView]) -> Document:
    passages: dict[str | None, list[Block]] = {}
    for passage in adventure.passages:
        passages.setdefault(passage.after, []).extend(_as_written(passage.text))
    rooms = (block for view in views for block in (room_section(view), *passages.get(view.room.key, ())))
    return [section(adventure.name, *passages.get(None, ())), *rooms]


def _as_written(text: str) -> list[Block]:
    return [paragraph(line) for line in text.splitlines() if line.strip()]


def room_row(view: RoomView) -> ListRow:
    traps = (each.trap.name for each in view.traps)
    contents = [*map(_occupants_in_words, view.occupants), *(each.words for each in _treasure(view)), *traps]
    exits = dict.fromkeys(each.exit.to or "the outside" for each in view.doors)
    state = [whether_entered(view)] if view.here or view.visited else []
    return ListRow(view.room.called, details=contents + ([f"leads to {listed(exits)}"] if exits else []), tags=state)


def why_no_rooms(search: str = "") -> str:
    return "No room has those words." if search else "It has no rooms yet."


def _occupants_in_words(occupants: Occupants) -> str:
    name, gone = occupants.written.name, listed(f"{count} {how}" for how, count in occupants.memory.gone.items())
    if occupants.left == 0:
        return f"{name}: {gone}"
    notes = [f"hp {', '.join(map(str, occupants.hit_points))}"] if occupants.hit_points else []
    notes += [gone] if occupants.memory.gone else []
    notes += ["unknown"] if occupants.stat_block is None else []
    is_matched = occupants.stat_block and not occupants.stat_block.casefold().startswith(name.casefold())
    notes += [f"as {occupants.stat_block}"] if is_matched else []
    return occupants.in_words + (f" ({'; '.join(notes)})" if notes else "")


def _treasure(view: RoomView) -> list[RoomEntry]:
    entries = [RoomEntry(each.words, each) for each in view.hoard.things]
    entries += [RoomEntry(each.in_words + " (hidden)" * each.hidden, each) for each in view.hoard.unlaid]
    return entries or ([RoomEntry("all taken")] if view.room.treasure else [])


def _door_in_words(door: Door, view: RoomView) -> str:
    words = exit_in_words(door.as_it_stands)
    return words.removesuffix(door.exit.to) + view.leads_to[door.exit.to] if door.exit.to else words
