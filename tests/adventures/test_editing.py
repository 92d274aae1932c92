"""An edit gives what reading the whole adventure afresh would, but reads only what it has to."""

import random
from dataclasses import replace

from keys import BESTIARY, read

from tenfoot.readers.adventures import contents
from tenfoot.readers.adventures.own_export import reread

TEXTS = [
    "3 orcs and 20 gp. A locked door leads north to 2.",
    "2 silt eels (AC 7, HD 1, Att 1 × bite (1d4)) and stairs to 4.",
    "Silt eels swim here. A passage leads to [[Well]].",
    "2 orcs (AC 2, HD 3, Att 1 × maul (1d10)).",
    "A silt eel. A secret door leads east to 1.",
    "Dust.",
]


def key_of(rooms):
    return "".join(f"## {number}. {name}\n\n{text}\n\n" for number, (name, text) in enumerate(rooms, 1))


def edited(adventure, place, name, text):
    rooms = list(adventure.rooms)
    rooms[place] = replace(rooms[place], name=name, text=text)
    return reread(adventure, replace(adventure, rooms=tuple(rooms)), BESTIARY)


def test_any_run_of_edits_ends_as_a_fresh_reading_does():
    chance, rooms = random.Random(1), [("Cell", "Dust.")] * 4
    adventure = read(key_of(rooms))
    for _ in range(60):
        place = chance.randrange(4)
        rooms[place] = chance.choice(["Cell", "Cell", "Cell", "Well"]), chance.choice(TEXTS)
        adventure = edited(adventure, place, *rooms[place])
        assert adventure == read(key_of(rooms))


def test_a_second_edit_reads_only_its_own_room(monkeypatch):
    adventure = edited(read(key_of([("Cell", text) for text in TEXTS])), 5, "Cell", "Mud.")
    rooms_read, read_room = [], contents._read_room
    monkeypatch.setattr(
        contents, "_read_room", lambda room, *rest: rooms_read.append(room.key) or read_room(room, *rest)
    )
    assert edited(adventure, 5, "Cell", "4 kobolds.").rooms[5].monsters[0].count == "4"
    assert rooms_read == ["6"]
