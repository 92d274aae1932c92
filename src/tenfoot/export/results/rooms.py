"""A room as it now is: the author's text, and what has become of its monsters, treasure, traps and exits."""

from collections.abc import Sequence

from tenfoot.adventures.adventure import Adventure
from tenfoot.campaign.adventure.doors_and_traps import Door, RoomTrap
from tenfoot.campaign.adventure.occupants import Occupants
from tenfoot.campaign.views.rooms import RoomView
from tenfoot.export.document import Block, Document, Lines, Section, paragraph, section
from tenfoot.export.listing import ListRow
from tenfoot.export.results.adventures import exit_in_words, trap_in_words
from tenfoot.export.rows import Tag
from tenfoot.text.lines import LabelledLine
from tenfoot.words import listed


def room_section(view: RoomView) -> Section:
    terms = {
        "Monsters": map(occupants_in_words, view.occupants),
        "Treasure": treasure_in_words(view),
        "Unsure": [" ".join(view.room.uncounted)],
        "Traps": map(room_trap_in_words, view.traps),
        "Exits": (door_in_words(door, view) for door in view.doors),
        "Tried": view.tries,
        "Notes": view.notes,
    }
    lines = [LabelledLine(name, words) for name, found in terms.items() if (words := "; ".join(found))]
    title = f"{view.room.called} ({whether_entered(view).text})"
    return section(title, *_as_written(view.room.text), Lines("terms", lines))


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
    contents = [*map(occupants_in_words, view.occupants), *treasure_in_words(view), *traps]
    exits = dict.fromkeys(each.exit.to or "the outside" for each in view.doors)
    state = [whether_entered(view)] if view.here or view.visited else []
    return ListRow(view.room.called, details=contents + ([f"leads to {listed(exits)}"] if exits else []), tags=state)


def why_no_rooms(search: str = "") -> str:
    return "No room has those words." if search else "It has no rooms yet."


def occupants_in_words(occupants: Occupants) -> str:
    name, gone = occupants.written.name, listed(f"{count} {how}" for how, count in occupants.memory.gone.items())
    if occupants.left == 0:
        return f"{name}: {gone}"
    notes = [f"hp {', '.join(map(str, occupants.hit_points))}"] if occupants.hit_points else []
    notes += [gone] if occupants.memory.gone else []
    notes += ["unknown"] if occupants.stat_block is None else []
    is_matched = occupants.stat_block and not occupants.stat_block.casefold().startswith(name.casefold())
    notes += [f"as {occupants.stat_block}"] if is_matched else []
    return occupants.in_words + (f" ({'; '.join(notes)})" if notes else "")


def treasure_in_words(view: RoomView) -> list[str]:
    unlaid = (each.in_words + " (hidden)" * each.hidden for each in view.hoard.unlaid)
    words = [*(each.words for each in view.hoard.things), *unlaid]
    return words or (["all taken"] if view.room.treasure else [])


def room_trap_in_words(trap: RoomTrap) -> str:
    return f"{trap_in_words(trap.trap)}, {trap.state}"


def door_in_words(door: Door, view: RoomView) -> str:
    words = exit_in_words(door.as_it_stands)
    return words.removesuffix(door.exit.to) + view.leads_to[door.exit.to] if door.exit.to else words
