"""Keys as their authors write them."""

import textwrap

import pytest
from keys import BESTIARY, CISTERN, read, words_of

from tenfoot import TenfootError
from tenfoot.readers.adventures.reader import read_adventure
from tenfoot.readers.adventures.written_keys import Source
from tenfoot.readers.statblocks.reader import read_stat_blocks


def test_a_key_gives_rooms_with_what_is_in_them():
    adventure = read(CISTERN)
    gate, pumps, cell, tank, overflow = adventure.rooms
    assert (adventure.name, adventure.wandering) == ("The Dry Cistern", "Wandering monsters")
    assert (overflow.title, overflow.text) == ("5. Overflow", "")
    assert gate.monsters == cell.monsters == ()
    [kobolds], [crawlers], [needle] = pumps.monsters, tank.monsters, cell.traps
    assert (kobolds.name, kobolds.count, kobolds.hp) == ("Kobold", "4", (4, 3, 3, 1))
    assert words_of(pumps, kobolds) == "Four hungry kobolds"
    assert adventure.stat_blocks[crawlers.stat_block]["hit_dice"] == "2"
    assert (needle.name, needle.save, needle.deadly) == ("Needle trap", "poison", True)
    assert {(each.to, each.direction, each.stuck, each.secret) for each in cell.exits} == {
        ("2", "south", True, False),
        ("4", None, False, True),
    }


def test_both_ends_of_a_way_have_one_name():
    ways = [each.way for room in read(CISTERN).rooms for each in room.exits]
    assert len(ways) == 8 and all(ways.count(each) == 2 for each in ways)


ROOMS = [("Den", "2 ash hounds (AC 7, HD 2, Att 1 × bite (1d6)) doze."), ("Pit", "Spikes: save vs poison or die.")]
LAYOUTS = {
    "headings": lambda key, name, text: f"### Area {key} - {name}\n{text}\n",
    "a list": lambda key, name, text: f"{key}) {name}: {text}",
    "bold leads": lambda key, name, text: f"**{key}. {name}.** {text}\n",
    "a pdf": lambda key, name, text: f"{key}: {name.upper()}\n{textwrap.fill(text, 30)}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_monster_ends_with_its_room(layout):
    text = "\n".join(LAYOUTS[layout](key, *room) for key, room in enumerate(ROOMS, 1))
    assert [(room.key, room.name.title()) for room in read(text).rooms] == [("1", "Den"), ("2", "Pit")]
    [hound] = read_stat_blocks(text)
    assert "poison" not in repr(hound)


def test_text_with_no_key_is_refused():
    with pytest.raises(TenfootError, match="no rooms"):
        read("It was a dark night.")


def keys_of(text):
    return [room.title for room in read(text).rooms]


def test_keys_of_every_form():
    text = "Room 11\nBare.\n\nArea B3: Well\nDry.\n\nRoom 12 - Crypt\nCold.\n\nRoom 12a. Niche\nDark."
    assert keys_of(text) == ["11.", "B3. Well", "12. Crypt", "12a. Niche"]


@pytest.mark.parametrize(
    "other",
    [
        "Contents\n1. Porch ..... 2\n2. Hall ..... 3\n3. Well ..... 4",
        "1. [Porch](#1-porch)\n2. [Hall](#2-hall)\n3. [Well](#3-well)",
        "Rumours:\n1. Gold lies below.\n2. The well talks.\n3. Nobody returns.",
        "Roll 1d3 for noises:\n1. Drums\n2. Weeping\n3. Bells",
        "| d3 | Noise |\n|-|-|\n| 1 | Drums |\n| 2 | Weeping |\n| 3 | Bells |",
    ],
)
@pytest.mark.parametrize("lead", ["## {}. {}\n\nDust.", "{}. {}. Dust.", "**{}. {}** Dust."])
def test_other_numbered_things_are_not_rooms(other, lead):
    key = "\n\n".join(lead.format(*room) for room in [(1, "Porch"), (2, "Hall")])
    assert keys_of(f"# Barrow\n\n{other}\n\nThe key\n\n{key}") == ["1. Porch", "2. Hall"]


def test_a_list_within_a_room_stays_in_it():
    porch, hall = read("## 1. Porch\n\nLevers:\n\n1. Opens.\n2. Shuts.\n3. Floods.\n\n## 2. Hall\n\nDust.").rooms
    assert porch.text.endswith("3. Floods.") and hall.text == "Dust."


def test_a_wrapped_line_that_opens_with_a_number_is_no_room():
    text = "1. PORCH\nA stair goes down to\n2. Beside it lie\n3 sacks.\n2. HALL\nDust."
    assert keys_of(text) == ["1. PORCH", "2. HALL"]


def test_each_level_may_start_again_and_refers_to_its_own_rooms():
    level = "## Level {}\n\n### 1. Stair\n\nA door leads to 2.\n\n### 2. Hall\n\n"
    adventure = read(level.format(1) + level.format(2))
    assert {room.key: room.exits[0].to for room in adventure.rooms} == {"1": "2", "2": "1", "2-1": "2-2", "2-2": "2-1"}
    assert [(each.text, each.after) for each in adventure.passages] == [("## Level 1", None), ("## Level 2", "2")]


def test_a_file_to_a_room():
    files = {"10 Well": "Deep.", "About": "# Barrow\n\nOld.", "Room_02": "# 2. Hall\n\nExits: [[10 Well]]"}
    adventure = read_adventure([Source(text, name) for name, text in files.items()], BESTIARY)
    assert (adventure.name, [room.title for room in adventure.rooms]) == ("Barrow", ["2. Hall", "10. Well"])
    assert adventure.rooms[0].exits[0].to == "10"


def test_a_web_page():
    page = "<h1>Barrow</h1><h2>1. Porch</h2><p>Two <b>ghouls</b> wait.</p><h2>2. Hall</h2><p>Dust.</p>"
    porch, _ = read(page).rooms
    assert [(each.count, each.name) for each in porch.monsters] == [("2", "Ghoul")]


def test_no_word_of_the_author_s_is_lost():
    adventure = read(CISTERN)
    kept = [adventure.name, *(each.text for each in adventure.passages)]
    kept += [f"{room.title} {room.text}" for room in adventure.rooms]
    assert " ".join(kept).replace("#", "").split() == CISTERN.replace("#", "").split()


def test_past_its_limits_it_is_refused():
    with pytest.raises(TenfootError, match="at most 5,000 rooms"):
        read("".join(f"## {key}.\n" for key in range(1, 5002)))
    with pytest.raises(TenfootError, match="Room 1 has more than 100,000 characters"):
        read("## 1. Porch\n" + "Dust. " * 20_000)
    with pytest.raises(TenfootError, match="50,000 numbered lines"):
        read("1. Dust\n" * 50_001)
