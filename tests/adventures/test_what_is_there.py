"""Words that would give a wrong monster, count or worth with no warning, if they were read carelessly."""

import pytest
from adventures.dungeons import delve
from keys import BESTIARY, read, room_saying

from tenfoot.readers.adventures.spelled_numbers import with_count_in_figures
from tenfoot.readers.statblocks.reader import read_stat_blocks

LEXICON = BESTIARY.rules.sheets.wardrobe.lexicon
NUMBERS = "AC 7, HD 1, #At 1, Dam 1d6"


def monsters_of(room):
    return [f"{each.count} {each.name}" for each in room.monsters]


@pytest.mark.parametrize(
    "text",
    [
        "Under the sacking are the bodies of a dwarf and a wolf.",
        "A faded tapestry depicts a knight spearing a wyvern.",
        "The well casts a long shadow. The voice is that of a gnome.",
        "The thing on the bed isn't a ghoul.",
        "Goblins once kept their pigs here. Two elves were buried below.",
        "A mouldering skeleton grips the lever.",
        "Skeletons and loose bones fill the trench.",
        "A Medium or smaller thief can pass.",
        "The note is from a band of orcs. Here are the tracks of a pack of wolves.",
    ],
)
def test_what_is_dead_pictured_or_past_is_no_monster(text):
    assert monsters_of(room_saying(text)) == []


@pytest.mark.parametrize(
    ("text", "monsters"),
    [
        ("By the statues of a king and a queen stand 2 orcs.", ["2 Orc"]),
        ("Under a mural of men hunting, a ghoul squats.", ["1 Ghoul"]),
        ("Two skeletons were buried here, and rise if it is dug.", ["2 Skeleton"]),
        ("Two zombies once served the duke, and still guard his door.", ["2 Zombie"]),
        ("The loft is home to a flock of stirges.", ["1d10 Stirge"]),
        ("In the mud is a giant burrowing grub.", ["1 Giant Burrowing Grub"]),
        ("On a roll of 6 two orcs come.", ["2 Orc"]),
        (f"2 Orcs: {NUMBERS}, ML 7 (10 while captain lives)", ["2 Orc"]),
        (f"Three lean dogs are tied up.\n\n3 War Dogs: {NUMBERS}", ["3 War Dog"]),
        (f"A white rat sleeps here.\n\n3 Pit Rats: {NUMBERS}", ["1 White Rat", "3 Pit Rat"]),
        (f"Two orcs watch the gate, and the rest doze.\n\n5 Orcs: {NUMBERS}", ["5 Orc"]),
        (f"4 cave newts: SZ S; AL N; {NUMBERS}\n\nFirst newt, def 12, atk 11", ["4 Cave Newt"]),
    ],
)
def test_monsters_are_listed_once_in_their_whole_number(text, monsters):
    assert monsters_of(room_saying(text)) == monsters


@pytest.mark.parametrize("points", ["HP 5 ☐☐☐☐☐ 2 ☐☐\n2 ☐☐\n1 ☐", "HP 5, 2 (x2), 1"])
def test_each_monster_keeps_its_own_hit_points(points):
    [block] = read_stat_blocks(f"4 Newts: {NUMBERS}\n{points}\n17\n")
    assert block.hp_of_each == [5, 2, 2, 1]


def test_an_armour_class_before_a_slash_is_no_hit_points():
    assert room_saying("2 orcs (AC6/4hp) wait.").monsters[0].hp == (4, 4)


def test_a_lettered_chapter_ends_a_room_unless_the_letters_begin_within_one():
    rooms = "1. GATE: Dust.\n{}2. YARD: Mud.\n\nB. THE MINE\n\nSix kobolds dig for 40 gp.\n\n3. PIT: Bare."
    chapters = read("A. THE FORT\n\n" + rooms.format(""))
    assert (chapters.rooms[1].text, "Six kobolds" in chapters.passages[-1].text) == ("Mud.", True)
    assert monsters_of(read(rooms.format("\nA. THE NICHE\n\n")).rooms[1]) == ["6 Kobold"]


@pytest.mark.parametrize(
    ("text", "worth"),
    [
        ("In the ash is a pair of opals (30 gp each).", 60),
        ("The jar holds two hundred and forty-five beads worth 2 gp each.", 490),
        ("Fifteen gold pieces lie in the bowl.", 15),
        ("It wears a belt (80 gp value for the buckle).", 80),
        ("Here are 2 earrings (the pair worth 50 gp).", 50),
        ("The cup, dented and black, is worth 70 gp.", 70),
        ("Here are five gems (two jades worth 100 gp each, and three agates worth 10 gp each).", 230),
        ("Here is a seal worth 90 gp; the abbot will pay 200 gp for it.", 90),
        ("If freed, she will give them her savings (300 gp).", 0),
    ],
)
def test_a_stated_worth_is_kept(text, worth):
    assert sum(each.thing(LEXICON).value for each in room_saying(text).treasure) == worth


@pytest.mark.parametrize(
    ("text", "words", "is_in_doubt"),
    [
        ("The idol's teeth are worth 15 gp each.", "idol's teeth worth 15 gp each", True),
        ("Two orcs wait. The orcs have stacked six kegs. Each carries 5 sp.", "10 sp", False),
        ("Two orcs wait. The orcs have stacked six kegs. Each has 5 sp.", "5 sp", True),
        ("Two orcs wait. By the wall are six kegs. Each has 5 sp.", "30 sp", False),
        ("Here is a Scroll of Rock to Mud.", "a Scroll of Rock to Mud", False),
        ("Here is a +1 mace in good repair.", "+1 mace", False),
    ],
)
def test_a_number_that_is_left_open_is_said_to_be(text, words, is_in_doubt):
    [treasure] = room_saying(text).treasure
    assert (treasure.words, bool(treasure.doubt)) == (words, is_in_doubt)


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("a hundred pins", "100 pins"),
        ("three thousand and six pins", "3006 pins"),
        ("twelve hundred pins", "1200 pins"),
        ("Sixty-four pins", "64 pins"),
        ("tenpins", "tenpins"),
        ("two-handed sword", "two-handed sword"),
    ],
)
def test_numbers_in_words(words, figures):
    assert with_count_in_figures(words) == figures


def test_the_door_that_a_key_fits_is_no_exit_of_the_room_with_the_key():
    assert room_saying("The cook has the key to the north gate (see room 3).").exits == ()


def test_one_rolled_coin_is_shown_with_its_number(tmp_path):
    game = delve(tmp_path, "## 1. Porch\n\n1d1 sp lies here.")
    game.do("go", room="1")
    assert "1 sp" in " ".join(each.public for each in game.do("take-treasure").events)


def test_corrected_monsters_keep_the_numbers_that_their_room_prints(tmp_path):
    game = delve(tmp_path, "## 1. Porch\n\n2 Orcs: AC 3, HD 2, hp 13, #At 1, Dam 1d6")
    for monsters in ([{"name": "orc", "count": "3"}], [], [{"name": "orc", "count": "4"}]):
        game.do("write-room", room="1", monsters=monsters)
    game.do("go", room="1")
    game.do("start-fight")
    with game.campaign.look() as state:
        assert [each.hp for each in state.world.fight.monsters] == [13] * 4


def test_spaces_at_the_end_of_a_wrapped_line_make_no_room_of_a_reference():
    adventure = read("1. GATE: A bell warns the cook in   \n#2. It is loud.\n2. KITCHEN: Smoke.\n3. YARD: Mud.")
    assert [each.called for each in adventure.rooms] == ["1. GATE", "2. KITCHEN", "3. YARD"]
