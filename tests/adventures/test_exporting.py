"""Whatever is read, corrected and exported reads back the same."""

import random
from dataclasses import replace

import pytest
from keys import BESTIARY, CISTERN, donjon, read, watabou
from pydantic import TypeAdapter

from tenfoot import TenfootError
from tenfoot.adventures.adventure import Adventure, Exit, Monsters, Trap, Treasure
from tenfoot.adventures.ways import with_both_ends
from tenfoot.readers.adventures.own_export import export_adventure

STORED = TypeAdapter(Adventure)
SENTENCES = [
    "Dust lies thick.",
    "2d4 kobolds and a crab spider.",
    "3 mud eels (AC 7, HD 1*, hp 4 each, Att 1 × bite (1d4)) coil.",
    "A goblin (AC 3, HD 2, Att 1 × axe (1d8)) stands guard.",
    "A locked door leads north to 2, and a secret stair to [[3]].",
    "An urn holds 300 sp, 2d6 gp and 2 opals (40 gp each).",
    "Darts: save vs wands or take 1d4 damage.",
    "\n\nRoll 1d2:\n\n- a --> b\n- *nothing*\n\n",
    "Größe & <b>mirrors</b> \\ `echo`.",
]
MARKS = ["## 9. Not a room", "\\## 9.", "<!-- Not a room -->", '<!-- Tenfoot: {"name": "x"} -->', "# Title"]
LEADS = ["## {}. Cell\n\n{}\n", "{}. **Cell.** {}", "Room {}: Cell\n{}\n", "**{})** {}\n"]


def some_words(dice):
    return " ".join(dice.sample(SENTENCES, dice.randint(0, 3)))


def some_adventure(dice):
    if dice.random() < 0.2:
        return read(watabou(dice.choices(range(10), k=4), [some_words(dice) for _ in range(dice.randint(0, 4))]))
    if dice.random() < 0.2:
        return read(donjon({"monster": ["2 x Orc", "--", "Treasure: 9 gp"]}, {"room_features": some_words(dice)}))
    lead, keys = dice.choice(LEADS), [1, 2, 3, 4] * dice.randint(1, 2)
    rooms = "\n".join(lead.format(key, some_words(dice)) for key in keys)
    return read(f"# Barrow\n\n{some_words(dice)}\n\n{rooms}\n\n# Appendix\n\n{some_words(dice)}")


def corrected(adventure, dice):
    def changed(room):
        others = [each.key for each in adventure.rooms if each is not room]
        changes = {
            "name": dice.choice(["", "The  Deep", "3. --> End."]),
            "text": f"{room.text}\n{dice.choice(MARKS)}\n{dice.choice(['', 'A troll.'])}",
            "monsters": (Monsters("Snark", "1d3", (2,)), *(replace(each, count="7") for each in room.monsters[1:])),
            "treasure": (*room.treasure[1:], Treasure("a comb (5 gp)", hidden=True)),
            "traps": (*room.traps[1:], Trap("Ice", "breath", "2d6")),
            "exits": (*(replace(each, stuck=True) for each in room.exits[1:]), Exit(dice.choice([None, *others]))),
        }
        return replace(room, **dict(dice.sample(sorted(changes.items()), dice.randint(0, 3))))

    own = {**adventure.stat_blocks, "Snark": {"hit_dice": "2", "attacks": [{"damage": "1d4"}]}}
    changes = {"name": "Renamed", "stat_blocks": own, "wandering": None, "tables": read(CISTERN).tables, "passages": ()}
    rooms = with_both_ends([changed(room) for room in adventure.rooms])
    return replace(adventure, rooms=rooms, **dict(dice.sample(sorted(changes.items()), dice.randint(0, 2))))


@pytest.mark.parametrize("seed", range(40))
def test_an_adventure_reads_back_whole(seed):
    dice = random.Random(seed)
    as_read = some_adventure(dice)
    for adventure in (as_read, corrected(as_read, dice)):
        assert read(export_adventure(adventure, BESTIARY)) == adventure
        assert STORED.validate_json(STORED.dump_json(adventure)) == adventure


def test_a_key_that_needs_no_correction_is_exported_as_plain_markdown():
    assert "<!-- Tenfoot:" not in export_adventure(read(CISTERN), BESTIARY)


def export_with_nine_kobolds():
    adventure = read(CISTERN)
    gate, pumps, *rest = adventure.rooms
    pumps = replace(pumps, monsters=(replace(pumps.monsters[0], count="9"),))
    return export_adventure(replace(adventure, rooms=(gate, pumps, *rest)), BESTIARY)


def test_an_export_can_be_edited_around_its_corrections():
    edited = export_with_nine_kobolds().replace("Four hungry", "An ogre sleeps. Four hungry", 1)
    adventure = read(edited + "\n## 6. Drain\n\nA grate opens on room 2.\n")
    pumps = adventure.rooms[1]
    assert {(each.count, pumps.text[slice(*each.span)]) for each in pumps.monsters} == {
        ("9", "Four hungry kobolds"),
        ("1", "An ogre"),
    }
    assert "6" in [each.to for each in pumps.exits]


def test_a_correction_goes_with_its_words_and_that_is_said():
    adventure = read(export_with_nine_kobolds().replace("Four hungry kobolds (", "Two orcs ("))
    assert [each.name for each in adventure.rooms[1].monsters] == ["Orc"] and "Room 2" in adventure.unread[0]


def test_an_export_that_has_lost_its_first_line_keeps_its_corrections():
    assert read(export_with_nine_kobolds().partition("\n")[2]).rooms[1].monsters[0].count == "9"


def test_a_damaged_correction_is_named():
    with pytest.raises(TenfootError, match="under room 2"):
        read(export_with_nine_kobolds().replace('"count"', "count"))
