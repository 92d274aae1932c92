"""Finding blocks, their names and their prose, however the text is laid out."""

import textwrap

import pytest

from tenfoot.errors import TenfootError
from tenfoot.files import MAX_FILE_BYTES
from tenfoot.readers.statblocks.reader import read_stat_blocks

LAYOUTS = {
    "one line": "Peat Hag: AC 4, HD 5+1, Att 2 × claw (1d6), ML 9",
    "no punctuation": "Peat Hag AC4 HD5+1 Dmg 1d6 ML9",
    "in brackets": "2 Peat Hag (AC 4; MV 9”; HD 5+1; #AT 2; D 1–6/1–6)",
    "bars": "Peat Hag | AC 4 | HD 5+1 | Att claw (1d6)",
    "full stops": "Peat Hag. AC 4. HD 5+1. Dmg 1d6.",
    "listed": "Peat Hag*\nArmor Class: 4\nHit Dice: 5 + 1\nNo. of Attacks: 2 claws\nDamage: 1-6 each",
    "two to a line": "Peat Hag\nArmor Class: 4 Save As: Fighter: 5\nHit Dice: 5+1 Morale: 9\nDamage: 1-6",
    "values below": "Peat Hag\n\nArmor Class:\n\n4\n\nHit Dice:\n\n5+1\n\nDamage:\n\n1d6",
    "labels first": "Peat Hag\nArmor Class:\nHit Dice:\nDamage:\n4\n5+1\n1d6",
    "bullets": "### 7. Peat Hag\n*Medium undead*\n- **AC**: 4\n- **HD**: 5+1\n- **Attacks**: claw (d6)",
    "table": "# Peat Hag\n\n| Armour Class | 4 |\n|---|---|\n| Hit Dice | 5+1\\* |\n| Attacks | claw (1d6) |",
    "row": "| Monster | AC | HD | Dmg |\n|---|---|---|---|\n| Peat Hag | 4 | 5+1 | 1d6 |",
    "html": "<h2>Peat&nbsp;Hag</h2><p><b>AC</b> 4<br/><b>HD</b> 5+1<br/><b>Att</b> 2 &times; claw (1d6)</p>",
    "named": "Name: Peat Hag\nHD: 5+1\nAC: 4\nDamage: 1d6",
    "page break": "Peat Hag\nArmor Class: 4\n\n31\nBOG MONSTERS\n\nHit Dice: 5+1\nDamage: 1d6",
}
RETYPED = {
    "as it is": str,
    "capitals": str.upper,
    "small letters": str.lower,
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "Windows": lambda text: text.replace("\n", "\r\n"),
    "coloured": lambda text: f"\x1b[32m{text}\x1b[0m",
    "quoted": lambda text: textwrap.indent(text, "> "),
}


def essentials(block):
    return block.name.lower(), block.ac_descending, block.hit_dice.count, block.attacks[0].damage


def names(text):
    return [block.name for block in read_stat_blocks(text)]


@pytest.mark.parametrize("retype", RETYPED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_monster(layout, retype):
    [block] = read_stat_blocks(RETYPED[retype](LAYOUTS[layout]))
    assert essentials(block) == ("peat hag", 4, 5, "1d6")


def test_all_the_layouts_in_one_paste_with_prose_between():
    prose = "\n\nShe has AC 2 in the mire. Her pets (AC 8, HD 1) flee. Attacks from behind do 1d4 damage.\n\n"
    blocks = read_stat_blocks(prose.join(LAYOUTS.values()))
    assert [essentials(block) for block in blocks] == [("peat hag", 4, 5, "1d6")] * len(LAYOUTS)


@pytest.mark.parametrize("width", range(24, 90, 5))
def test_a_block_reads_the_same_wherever_it_is_wrapped(width):
    text = (
        "Kiln Wyrm: Init +3; Atk Great Bite +7 melee (2d6 + 1 plus burning) or cinder +4 missile fire (1d8); "
        "AC 17; HD 6d10+6; hp 39; MV 30’ or burrow 10’; Act 1d20; SP immune to fire, half damage from "
        "blades; SV Fort +6, Ref +2, Will +3; AL N. It sleeps in potteries."
    )
    assert read_stat_blocks(textwrap.fill(text, width)) == read_stat_blocks(text)


@pytest.mark.parametrize(
    ("written", "name", "appearing"),
    [
        ("12. Reed Wolves (2d4): ", "Reed Wolves", "2d4"),
        ("**6 reed wolves**. ", "reed wolves", "6"),
        ("Wolf, Reed (old)*: ", "Wolf, Reed (old)", None),
        ("Will-o’-Reeds — ", "Will-o’-Reeds", None),
        ("St. Orm's Hound: ", "St. Orm's Hound", None),
        ("Gre\u0300ve Wolf: ", "Grève Wolf", None),
        ("Level 2 Thief: ", "Level 2 Thief", None),
        ("Speed Demon (3 HD)\n", "Speed Demon (3 HD)", None),
        ("Reed Wolf. Lean and grey. ", "Reed Wolf", None),
        ("The door is stuck. Behind it are 3 reed wolves (", "reed wolves", "3"),
        ("REED WOLF\nA lean, grey hunter of the\nsalt marshes.\n", "REED WOLF", None),
        ("## Reed Wolf\n\nIt hunts.\n\n### Statistics\n\n", "Reed Wolf", None),
        ("", None, None),
    ],
)
def test_names(written, name, appearing):
    [block] = read_stat_blocks(f"{written}AC 6, HD 3, Dmg 1d6")
    assert (block.name, block.appearing) == (name, appearing)


def test_blocks_with_nothing_between_them():
    text = "Newt: AC 7, HD 1, ML 6; Eft: AC 8, HD 2\nOlm\nMove 9; HD 3; AC 6\nToad AC5 HD4 Frog AC4 HD5"
    assert [(each.name, each.hit_dice.count) for each in read_stat_blocks(text)] == [
        ("Newt", 1),
        ("Eft", 2),
        ("Olm", 3),
        ("Toad", 4),
        ("Frog", 5),
    ]


def test_prose_goes_to_the_monster_that_it_is_about():
    newt, olm = read_stat_blocks(
        "# Pond life\n\n## Newt\n\nSmall and\nslimy.\n\nAC 7, HD 1, Att 1 × bite (1d2), ML 6\n\n"
        "- **Efts:** AC 9, HD 1/2.\n\n# Cave life\n\nAll are blind.\n\n"
        "## Olm\n\nAC 6, HD 2, Att 1 × bite (1d4), ML 7\n\nIt is pale."
    )
    assert (newt.name, newt.description) == ("Newt", "Small and slimy.\n• Efts: AC 9, HD 1/2.")
    assert (olm.name, olm.description) == ("Olm", "It is pale.")


def test_abilities_and_leaders_stay_in_the_prose():
    prose = "• Initiative: Always strikes first.\nThe queen has AC 3, HD 6, Dmg 2d4."
    [newt] = read_stat_blocks(f"Newt\nAC 7, HD 1, Att 1 × bite (1d2), ML 6\n{prose}")
    assert (newt.description, newt.unread) == (prose.replace("\n", " "), [])


def test_a_running_head_is_neither_a_name_nor_prose():
    page = "{}\nIt lives in ponds.\n\n{}\nThe Pond Book\n\nAC 7, HD 1, Dmg 1d4, ML 6\n\n"
    blocks = read_stat_blocks(page.format("Newt", 4) + page.format("Olm", 5))
    assert [(each.name, each.description) for each in blocks] == [
        ("Newt", "It lives in ponds."),
        ("Olm", "It lives in ponds."),
    ]


@pytest.mark.parametrize("edge", ["\t", " | ", "    ", " "])
def test_a_monster_in_each_column(edge):
    rows = [
        ["", "Marsh", "Cave"],
        ["Armor Class:", "13", "15 (12)"],
        ["Hit Dice:", "2 + 1", "4*"],
        ["No. of Attacks:", "2 claws/1 bite"],
        ["Damage:", "1d2/1d2/1d4", "1d4/1d4/1d8 + poison"],
    ]
    marsh, cave = read_stat_blocks("Newt\n" + "\n".join(edge.join(row) for row in rows))
    assert (marsh.name, marsh.ac_ascending, marsh.hit_dice.bonus) == ("Newt, Marsh", 13, 1)
    assert (cave.name, cave.ac_ascending, cave.hit_dice.count) == ("Newt, Cave", 15, 4)
    assert [(each.count, each.damage) for each in cave.attacks] == [(2, "1d4"), (1, "1d8")]


def test_columns_that_cannot_be_named_are_numbered_and_reported():
    blocks = read_stat_blocks("Newt\nGreat Crested Smooth\nArmor Class: 7 8\nHit Dice: 2 1\nDamage: 1d6 1d4")
    assert [block.name for block in blocks] == ["Newt 1", "Newt 2"]
    assert "numbered" in blocks[0].assumed[0]


def test_a_table_of_ages_is_not_a_monster():
    text = "Fen Drake\nArmor Class: 18\nHit Dice: 7\nDamage: 2d8\n\nAge 1 2 3\nHit Dice 4 7 9\nBite 1d8 2d8 3d8"
    assert names(text) == ["Fen Drake"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The abbot is AC 9 and has 3 HD. He attacks at dawn.",
        "Armor Class: How nimble.\nHit Dice: How tough it is.\nDamage: 1d6 as a rule.\nMove: In feet.",
        pytest.param("AC 4; " * 50_000, id="one label over and over"),
        pytest.param("AC HD " * 50_000, id="labels with no values"),
    ],
)
def test_text_with_no_stat_block_is_refused(text):
    with pytest.raises(TenfootError, match="no stat block"):
        read_stat_blocks(text)


def test_text_past_the_limit_is_refused():
    with pytest.raises(TenfootError, match="10 MB"):
        read_stat_blocks("x" * (MAX_FILE_BYTES + 1))
