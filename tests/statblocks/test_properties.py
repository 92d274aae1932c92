"""What holds for any monster, and for any text."""

import json
import random
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.printing import print_stat_block
from tenfoot.readers.statblocks.reader import read_stat_blocks
from tenfoot.readers.statblocks.statblock import HitDice, PrintedAttack, StatBlock


def maybe(*choices):
    return st.sampled_from([None, *choices])


bonuses = st.none() | st.integers(-5, 20)
kinds_of_harm = st.lists(st.sampled_from(["fire", "cold", "slashing", "holy water"]), unique=True, max_size=3)
hit_dice = st.one_of(
    st.builds(HitDice, st.integers(1, 40), maybe(4, 8, 12, "X"), st.integers(-1, 9)),
    st.builds(HitDice, st.sampled_from([0, 0.25, 0.5, 1.5, "N"])),
    st.builds(HitDice, st.integers(1, 6), bonus=st.integers(0, 3), up_to=st.integers(7, 16)),
)
attacks = st.builds(
    PrintedAttack,
    name=maybe("bite", "tail spike", "+1 sword", "Claw"),
    count=st.integers(1, 12) | st.just("X"),
    bonus=bonuses | st.just("X"),
    damage=maybe("1", "1d6", "2d4+1", "3d8-2", "1dX", "1d6+1d4"),
    rider=maybe("poison", "1 point Strength loss", "or by weapon", "2d6 fire"),
    ranged=st.booleans(),
    alternative=st.booleans(),
).filter(lambda attack: attack.damage or attack.rider in (None, "poison"))
monsters = st.builds(
    StatBlock,
    name=maybe("Peat Hag", "Newt, Giant", "OLM", "Will-o’-Reeds (old)", "Größe Unke"),
    appearing=maybe("3", "1d6 (2d8)"),
    ac_descending=st.none() | st.integers(-10, 10),
    ac_ascending=st.integers(10, 30) | st.just("10+X"),
    hit_dice=hit_dice,
    hp=st.none() | st.integers(1, 300),
    attacks=st.lists(attacks, max_size=4).filter(lambda each: not (each and each[0].alternative)),
    thac0=st.none() | st.integers(1, 20),
    attack_bonus=bonuses,
    movement=maybe("120’ (40’)", "30', climb 20'", "near (fly)"),
    saves=maybe("F2", "D12 W13 P14 B15 S16 (2)", "Fort +1, Ref -2, Will +0", "Normal Man"),
    alignment=maybe("C", "Lawful good"),
    morale=st.none() | st.integers(2, 12),
    initiative=bonuses | st.just("X"),
    stealth=bonuses,
    resists=kinds_of_harm,
    vulnerable=kinds_of_harm,
    special=maybe("regenerates 2 hp a round", "charge (double damage); immune to sleep"),
    other=st.dictionaries(st.sampled_from(["XP", "Treasure Type", "Smell"]), st.sampled_from(["25", "C", "None"])),
    description=st.sampled_from(["", "It has AC 2 in its shell. Attacks come at dusk."]),
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(monsters)
def test_a_printed_monster_reads_back_the_same(monster):
    [read] = read_stat_blocks(print_stat_block(monster))
    assert replace(read, assumed=[], sizes=[], saving_throws={}, xp=None) == monster


@pytest.mark.parametrize("armour", [{"ac_descending": 10}, {"ac_ascending": 8}])
def test_a_lone_armour_class_reads_back_with_no_guess(armour):
    monster = StatBlock(name="Olm", hit_dice=HitDice(1), **armour)
    assert read_stat_blocks(print_stat_block(monster)) == [monster]


BLOCKS = [
    "Olm: AC 7 [12], HD 1+1* (5hp), Att [2 × claw (1d4), 1 × bite (1d6 + 1)] or gaze, THAC0 18 [+1].",
    "Newt\n\tFen\tCave\nArmor Class:\t13\t15\nHit Dice:\t½\t2-4\nAttacks:\t2 (claws)\nDamage:\t1-3/2-8",
    "Eft (3): Init +X; Atk spit +2 ranged (d4 plus acid); AC 10+X; HD 2d8; hp 9; SP slime; Resists cold.",
    "| Name | AC | HD | Dmg |\n|--|--|--|--|\n| Toad | 7 | 2 | 1d4x2 or by weapon |",
]
SCRAPS = [
    *"()[]/,;:.*#|+-–×½²٣İſ\n\t\x00\ud800 0",
    *[
        " or ",
        " and ",
        "\n\n",
        "AC ",
        "HD ",
        " hp",
        "Att ",
        "Damage: ",
        "d",
        "X",
        "1d0",
        "0-0",
        "<br>",
        "9" * 5000,
    ],
]


def mangled(generator):
    text = "\n".join(generator.choices(BLOCKS, k=2))
    for _ in range(generator.randint(1, 12)):
        start = generator.randrange(len(text) + 1)
        text = text[:start] + generator.choice(SCRAPS) + text[start + generator.choice([0, 0, 1, 3, 12]) :]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_mangled_text_is_read_or_refused(seed):
    generator = random.Random(seed)
    read = 0
    for _ in range(200):
        try:
            blocks = read_stat_blocks(mangled(generator))
        except TenfootError:
            continue
        read += 1
        json.dumps([asdict(block) for block in blocks], ensure_ascii=False, allow_nan=False).encode()
        assert all(map(print_stat_block, blocks))
    assert read > 100
