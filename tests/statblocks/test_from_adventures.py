"""Stat blocks as adventures print them."""

import pytest

from tenfoot import TenfootError
from tenfoot.readers.statblocks.importing import as_monsters
from tenfoot.readers.statblocks.printing import print_stat_block
from tenfoot.readers.statblocks.reader import read_stat_blocks
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.rules import Rules
from tenfoot.text.monsters import describe


def only(text):
    [block] = read_stat_blocks(text)
    return block


@pytest.mark.parametrize(
    ("text", "xp"),
    [
        ("Barrow Hag: AC 5, HD 4, Att 1 × claw (1d6)", "75"),
        ("Barrow Hag: AC 5, HD 4**, Att 1 × claw (1d6)", "175"),
        (r"**Barrow Hag:** **AC** 5, **HD** 4\*\* (18hp), **Att** 1 × claw (1d6)", "175"),
        ("**Barrow Hag**\n**Armour Class** 5\n**Hit Dice** 4* (18hp)\n**Attacks** 1 × claw (1d6)*", "125"),
        ("*Barrow Hag: AC 5, Att 1 × claw (1d6), HD 4*", "75"),
    ],
)
def test_the_stars_on_hit_dice_earn_experience(text, xp):
    rules, block = load_game("bx").rules, only(text)
    assert describe(Game(rules, as_monsters([block], rules)).bestiary, "Barrow Hag").numbers["XP"] == xp
    assert only(print_stat_block(block)).hit_dice == block.hit_dice


@pytest.mark.parametrize("rider", ["DC 12 CON save or fall sick", "target makes a DC 12 check or falls"])
def test_a_save_after_an_attack_is_its_rider(rider):
    bite, tail = only(f"Sump Rat\nAC 12, HP 5, ATK Bite +3 1d4 piercing, {rider}, Tail +1 1d2").attacks
    assert (bite.damage, tail.damage) == ("1d4", "1d2") and rider in bite.rider


@pytest.mark.parametrize(
    "numbers",
    [
        "AC 15, HP 4, ATK 1 pick (1d8), S 14, D 10, C 12, I 8, W 9, Ch 7, ML 8",
        "AC 15, HD 1, Att pick (1d8), Strength 14, Dexterity 10, Constitution 12",
        "AC 15, HD 1, Att pick 1d8, 14 STR, 10 DEX, 12 WIL",
        "4 HP, 1 Armor, 14 STR, 10 DEX, 12 WIL pick (d8)",
        "4 HP 1 Armor 14 STR 10 DEX 12 WIL pick (d8)",
        "4 HP, pick (d8) 14 STR, 10 DEX, 12 WIL",
    ],
)
def test_ability_scores_are_not_attacks(numbers):
    block = only(f"Delver\n{numbers}")
    assert [(each.count, each.name, each.damage) for each in block.attacks] == [(1, "pick", "1d8")]
    assert (block.other["STR"], block.other["DEX"]) == ("14", "10")


@pytest.mark.parametrize(
    "modifiers", ["S +4, D −3, C +0, I -2, W +1, Ch +0", "STR +4, DEX -3, CON +0, INT -2, WIS +1, CHA +0"]
)
def test_modifiers_count_in_a_save_as_scores_do(evening, modifiers):
    block, game = only(f"Brute\nAC 13, HP 9, ATK 1 club +2 (1d6), MV near, {modifiers}, AL N, LV 6"), evening()
    assert "taken as scores, such as STR 18 (+4)" in " ".join(block.assumed)
    assert only(print_stat_block(block)).other == block.other
    game("import-monsters", monsters=as_monsters([block], Rules.load("classic")))
    game("start-fight", monsters=["brute"], seed=1)
    for ability, total in [("STR", 11), ("DEX", 9), ("CON", 10)]:
        said = game("check", 10, check="ability-check", who=["Brute"], given={"ability": ability, "dc": 5})
        assert f"{total} meets" in said


def test_hit_dice_after_hit_points_are_kept():
    block = only("Slag Hulk\nArmor Class: 4\nHit Dice: 45 hp (9 HD)\nAttacks: 2 fists (2d6)")
    assert (block.hp, block.hit_dice.count) == (45, 9)


@pytest.mark.parametrize("lead", ["Holds 1", "Contains a", "The urn hides 1", "Home to 1"])
def test_the_verb_before_a_name_is_not_part_of_it(lead):
    assert only(f"{lead} **Ash Mite** (HD 2, AC 7, Att bite 1d4)").name == "Ash Mite"


CLASSES = [
    "# Warden\nPrime requisite: WIS\nHit Dice: 1d8\nMaximum level: 12\nArmour: Any\nWeapons: Any\nLanguages: Common",
    "# Warden\nHD: d4 per level\nArmour: leather\nDamage: d6\nAttack: as weapon",
]


@pytest.mark.parametrize("text", CLASSES)
def test_a_character_class_is_left_unread(text):
    with pytest.raises(TenfootError, match="Warden looks like a character class"):
        read_stat_blocks(text)
    mite = only(f"{text}\n\n# Ash Mite\nAC 7, HD 2, Att bite (1d4)")
    assert mite.name == "Ash Mite" and "Warden looks like a character class" in mite.unread[0]


def test_a_sentence_after_an_attack_with_no_label_does_not_hide_the_block():
    rat = only("Rat\nAC 12, HP 4, Bite +3 1d4 piercing, DC 13 CON save or catch a fever")
    assert [(each.name, each.damage) for each in rat.attacks] == [("Bite", "1d4")]
