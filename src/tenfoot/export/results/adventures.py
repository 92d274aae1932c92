"""What was read of an adventure: for each room, what was found in its words."""

from tenfoot.adventures.adventure import Adventure, Exit, Monsters, Room, Trap, Treasure
from tenfoot.export.document import Document, Lines, Section, paragraph, section, warning
from tenfoot.text.lines import LabelledLine
from tenfoot.things.lexicon import Lexicon
from tenfoot.words import counted, listed


def reading_document(adventure: Adventure, lexicon: Lexicon) -> Document:
    corridors = sum(room.corridor for room in adventure.rooms)
    parts = [counted(len(adventure.rooms) - corridors, "room")]
    parts += [counted(corridors, "corridor")] if corridors else []
    parts += ["a map to scale"] if adventure.is_to_scale else []
    terms = {
        "Its own monsters": ", ".join(adventure.stat_blocks),
        "Tables": ", ".join(table.name for table in adventure.tables),
        "Wandering monsters are rolled on": adventure.wandering,
    }
    unknown = dict.fromkeys(each.name for room in adventure.rooms for each in room.monsters if not each.known)
    summary = section(
        adventure.name,
        paragraph(f"It has {listed(parts)}."),
        Lines("terms", [LabelledLine(name, value) for name, value in terms.items() if value]),
        warning(LabelledLine("No numbers are known for", listed(unknown))) if unknown else None,
        *map(warning, adventure.cautions),
    )
    return [summary, *(findings_section(room, lexicon) for room in adventure.rooms)]


def findings_section(room: Room, lexicon: Lexicon) -> Section:
    terms = {
        "Monsters": map(monsters_in_words, room.monsters),
        "Treasure": (treasure_in_words(each, lexicon) for each in room.treasure),
        "Traps": map(trap_in_words, room.traps),
        "Exits": map(exit_in_words, room.exits),
    }
    lines = [LabelledLine(name, words) for name, found in terms.items() if (words := "; ".join(found))]
    return section(room.title, Lines("terms", lines) or paragraph("Nothing was found in its words."), minor=True)


def monsters_in_words(monsters: Monsters) -> str:
    notes = [f"hp {', '.join(map(str, monsters.hp))}"] if monsters.hp else []
    notes += [] if monsters.known else ["unknown"]
    return f"{monsters.count} × {monsters.name}" + (f" ({'; '.join(notes)})" if notes else "")


def treasure_in_words(treasure: Treasure, lexicon: Lexicon) -> str:
    words = treasure.in_words if treasure.dice else treasure.thing(lexicon).in_full
    return f"{words}, hidden" if treasure.hidden else words


def trap_in_words(trap: Trap) -> str:
    save = "" if trap.save is None else f"save against {trap.save}" if trap.save else "save"
    damage = f"{trap.damage} damage" if trap.damage else ""
    if save and trap.deadly:
        effect = ", and ".join(filter(None, [damage, f"{save} or die"]))
    elif save and damage:
        effect = f"{damage}, {save} for half" if trap.save_halves else f"{save} or take {damage}"
    else:
        effect = save or damage
    return f"{trap.name} ({effect})" if effect else trap.name


def exit_in_words(way: Exit) -> str:
    states = [state for state, is_so in (("secret", way.secret), ("locked", way.locked), ("stuck", way.stuck)) if is_so]
    return " ".join(filter(None, [*states, way.kind, way.direction, f"to {way.to}" if way.to else "out"]))
