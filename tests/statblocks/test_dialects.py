"""A bestiary of invented monsters in each dialect, with prose between them."""

from pathlib import Path

import pytest

from tenfoot.readers.statblocks.reader import read_stat_blocks

# Name, descending AC, ascending AC, hit dice, and the damage of each attack.
EXPECTED = [
    ("Barrow Hound", 7, 12, 2, "1×1d6 or 1×None"),
    ("Kiln Drake", 2, 17, 7, "2×1d4+1 1×2d8 or 1×None"),
    ("Gnat Cloud", 7, 12, 2, "1×2 or 1×4"),
    ("Pit Wrestler", 6, 13, 4, "2×1d4 or 1×1d8+1"),
    ("Thicket Bear", 6, None, 5, "2×1d4 1×1d8"),
    ("Lamp Eel", 8, None, 1, "1×1d3 or 1×1d6+1"),
    ("Sump Crab", 3, 16, 3, "2×1d6+1 1×1d3"),
    ("Tallow Man", 7, 12, 4, "2×1d6 or 1×1d8"),
    ("Reed Stalkers", 5, 14, 2, "1×1d8 or 2×1d6"),
    ("Nettle Sprite", 4, 15, 1, "1×1"),
    ("Quarry Ape", 6, None, 4, "2×1d4 1×1d6 or 1×2d6"),
    ("Glass Wasp", 5, None, 1, "1×1d3 1×1d6"),
    ("Well Horror", 4, None, 9, "8×1d4 1×2d6"),
    ("Cinder Cultist", None, 12, 2, "1×1d6+1 or 1×1d4"),
    ("Mire King", None, 17, 8, "3×1d6 1×2d8+2"),
    ("Hill Reaver", None, 14, 3, "1×1d8+1d4 or 1×1d4"),
    ("Moth Swarm", None, 9, 4, "1×1"),
    ("FEN GIANT", 4, None, 9, "1×3d6"),
    ("crocodiles", 5, None, 3, "1×2d4"),
    ("SPINDLE BEAST", 2, None, 6, "2×1d6 1×2d6 1×1d4"),
    ("Dusk Lynx", 6, None, 2, "2×1d2 1×1d4"),
    ("Toll Guards", 5, None, 1, "1×1d8 or 1×1d6 1×1d6"),
    ("Salt Wight", 5, None, 4, "1×1d4+1 1×1d4+1"),
    ("Chalk Worm", 10, None, 12, "1×2d12 1×2d4"),
    ("GRAVE MAGPIE", None, 13, 2, "2×1d4 or 1×None"),
    ("KNIGHT, RUSTED", None, 17, 5, "2×1d8 1×1d4"),
    ("HEDGE WITCH", None, 11, 3, "1×1d4 or 1×None"),
    ("BRINE HYDRA", None, 15, 8, "1×1d8"),
]


def test_every_dialect_in_one_paste():
    blocks = read_stat_blocks(Path(__file__).with_name("dialects.txt").read_text(encoding="utf-8"))
    assert [
        (
            block.name,
            block.ac_descending,
            block.ac_ascending,
            block.hit_dice.count,
            " ".join(f"{'or ' * each.alternative}{each.count}×{each.damage}" for each in block.attacks),
        )
        for block in blocks
    ] == EXPECTED


def test_a_leader_in_brackets_stays_in_the_prose():
    [block] = read_stat_blocks(
        "Mudfolk\nArmor Class: 13\nHit Dice: 2\nNo. of Attacks: 1 club\nDamage: 1d6\n\n"
        "Any band of twenty or more follows an elder (AC 15, 4 HD, Sv F4, XP 240). They fear fire."
    )
    assert "elder" in block.description


@pytest.mark.parametrize(
    ("attacks", "action_dice", "counts"),
    [
        ("tentacle +2 melee (1d4)", "6d20", [6]),
        ("sword +2 melee (1d8) or bow +2 missile fire (1d6)", "1d20+1d14", [2, 2]),
        ("claw +2 melee (1d4) and bite +2 melee (1d8)", "3d20", [2, 1]),
        ("claw +2 melee (1d4) and bite +2 melee (1d8)", "2d20", [1, 1]),
        ("bite +2 melee (1d4)", "special", [1]),
    ],
)
def test_a_monster_attacks_once_for_each_action_die(attacks, action_dice, counts):
    [block] = read_stat_blocks(f"Thing: Init +1; Atk {attacks}; AC 12; HD 3d8; Act {action_dice}; AL C.")
    assert [each.count for each in block.attacks] == counts
    assert any("action dice" in note for note in block.assumed) == (max(counts) > 1)
