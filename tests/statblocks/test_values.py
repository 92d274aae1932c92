"""The grammar of each kind of value."""

import pytest

import tenfoot
from tenfoot.readers.statblocks.reader import read_stat_blocks
from tenfoot.readers.statblocks.statblock import HitDice, PrintedAttack


def read(fields, ac=None):
    [block] = read_stat_blocks(f"Fen Lurker: {fields}", ac)
    return block


def routine(block):
    """The attacks in brief: "2 claws 1d4, or 1 bite None"."""
    return ", ".join(
        f"{'or ' * each.alternative}{each.count} {each.name or '-'} {each.damage}" for each in block.attacks
    )


@pytest.mark.parametrize(
    ("written", "descending", "ascending"),
    [
        ("AC 3 [16]", 3, 16),
        ("AC −4[23]", -4, 23),
        ("AC 16 [3]", 3, 16),
        ("AC 17/4", 4, 17),
        ("AC 4 (15)", 4, 15),
        ("AC 4 (plate) [15]", 4, 15),
        ("AC 4, AAC 15", 4, 15),
        ("AC 2/6", 2, None),
        ("AC 6 (10)", 6, None),
        ("AC 17 (13)", None, 17),
        ("AC 17 (+2 chain)", None, 17),
        ("AC 10", None, 10),
        ("AC 10, THAC0 19", 10, None),
        ('AC 10, MV 12"', 10, None),
        ("AC 7, Act 1d20", None, 7),
        ("AC 9 ascending", None, 9),
        ("AC 12+N", None, "12+N"),
        ("AC as chain", 5, 14),
        ("Armor Class: shell 2, belly 7", 2, None),
    ],
)
def test_armour_class(written, descending, ascending):
    block = read(f"HD 2, {written}")
    assert (block.ac_descending, block.ac_ascending) == (descending, ascending)


def test_a_lone_armour_class_is_a_guess_unless_the_referee_settles_it():
    assert read("AC 8, HD 2").assumed == ["AC 8 is taken as descending, because it is below 10."]
    told = read("AC 8, HD 2", "ascending")
    assert (told.ac_descending, told.ac_ascending, told.assumed) == (None, 8, [])
    assert read("AC 8 [11], HD 2", "ascending").ac_descending == 8


@pytest.mark.parametrize(
    ("written", "hit_dice", "hp"),
    [
        ("2–1", HitDice(2, bonus=-1), None),
        ("5 + 2** (24hp)", HitDice(5, bonus=2, stars=2), 24),
        ("¼", HitDice(0.25), None),
        ("1½", HitDice(1.5), None),
        ("1/2 (1d4 hit points)", HitDice(0.5), None),
        ("3d10 +3 (hp 20)", HitDice(3, 10, 3), 20),
        ("d6", HitDice(1, 6), None),
        ("1-4 hit points", HitDice(1, 4), None),
        ("2 hp", None, 2),
        ("NdX", HitDice("N", "X"), None),
        ("4-9", HitDice(4, up_to=9), None),
        ("6, 7, or 8", HitDice(6, up_to=8), None),
        ("3/6/9 (13/27/40hp)", HitDice(3, up_to=9), 13),
        ("6 to 10 (7hp per HD)", HitDice(6, up_to=10), None),
    ],
)
def test_hit_dice(written, hit_dice, hp):
    block = read(f"AC 5 [14]; HD {written}; ML 8")
    assert (block.hit_dice, block.hp) == (hit_dice, hp)
    assert bool(block.assumed) == bool((hit_dice and hit_dice.up_to) or "(1d4" in written)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("[2 × claw (1d4 + 1), 1 × beak (2d6)] or breath", "2 claw 1d4+1, 1 beak 2d6, or 1 breath None"),
        ("two fists (d6) and tail (3-12)", "2 fists 1d6, 1 tail 3d4"),
        ("3x1d4", "3 - 1d4"),
        ("horn 1d8x2", "2 horn 1d8"),
        ("talon (x2) +6 melee (dmg 1d8); beak +6 melee (1d12)", "2 talon 1d8, 1 beak 1d12"),
        ("claw/claw/bite (1d3/1d3/1d6)", "2 claw 1d3, 1 bite 1d6"),
        ("claw/claw (1d3)", "2 claw 1d3"),
        ("tusk/bite (2d4)", "1 tusk/bite 2d4"),
        ("2 hooves 1d6 each, gore 1d8", "2 hooves 1d6, 1 gore 1d8"),
        ("2 slam +5/+7 (1d6/2d6/3d6)", "2 slam 1d6"),
        ("gaze or bite (1d6)", "1 gaze None, or 1 bite 1d6"),
        ("1 nip +0 (1 + fever)", "1 nip 1"),
        ("3 to 6 × head (1d8)", "3 head 1d8"),
        ("1 howl and 1 bite +2 (1d6)", "1 howl None, 1 bite 1d6"),
        ("sting +3 to hit, ld6 damage", "1 sting 1d6"),
        ("1d3 maw (near) +5 (1d10)", "1 maw 1d10"),
        ("fist (1d4), whip (1d6), or net", "1 fist 1d4, or 1 whip 1d6, or 1 net None"),
        ("wail (1/day)", "1 wail None"),
        ("jet (2d6 + 30' push)", "1 jet 2d6"),
        ("none", ""),
    ],
)
def test_attacks_with_their_damage(written, expected):
    assert routine(read(f"AC 5; HD 3; Att {written}; ML 8")) == expected


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("2 claws/1 bite", "1-3/1-3/2-8", "2 claws 1d3, 1 bite 2d4"),
        ("2 claws/1 bite", "1d4/1d4", "2 claws 1d4, 1 bite 1d4"),
        ("2 claws, 1 bite", "1d8 bite, 1d4 claw", "2 claws 1d4, 1 bite 1d8"),
        ("2 claws, bite, gaze", "1d4/1d4/1d8", "2 claws 1d4, 1 bite 1d8, 1 gaze None"),
        ("3 (claws, beak)", "1d2/1d2/1d6", "2 claws 1d2, 1 beak 1d6"),
        ("2 or 1 (2 horns or stamp)", "2d4/2d4 or 3d8", "2 horns 2d4, or 1 stamp 3d8"),
        ("1 bite or breath/1 tail", "2d8 or breath/1d6", "1 bite 2d8, or 1 breath None, 1 tail 1d6"),
        ("1 tongue or 1 bite", "grab or 1d6", "1 tongue None, or 1 bite 1d6"),
        ("1 bite + 1 hug", "1d8 + 2d6 hug", "1 bite 1d8, 1 hug 2d6"),
        ("7", "1-4 (x6)/2-12", "6 - 1d4, 1 - 2d6"),
        ("4", "1-6", "4 - 1d6"),
        ("1", "2-8 (2d4)", "1 - 2d4"),
        ("1", "1d8 (axe) or 1d6 (bow)", "1 axe 1d8, or 1 bow 1d6"),
        ("1 weapon", "By weapon or 1d10", "1 weapon 1d10"),
        ("1 bite or 1 weapon", "1d4 or 1d8 or by weapon", "1 bite 1d4, or 1 weapon 1d8"),
        ("4 heads", "1d6 per head", "4 heads 1d6"),
        ("1 bite", "1d3, 1d4/round blood drain", "1 bite 1d3"),
        ("1 touch", "Drains 2 levels", "1 touch None"),
        ("– 2 kicks –", "1d6", "2 kicks 1d6"),
        ("1 ram or 2d6 quills", "1d8 ram, 1d3 quill", "1 ram 1d8, or 2 quills 1d3"),
        ("1 peckor 1d4 quills", "1d8 peck, 1d3 quill", "1 peck 1d8, or 1 quills 1d3"),
        ("1 maul (1 squeeze)", "1d8 maul, 2d6 squeeze", "1 maul 1d8, or 1 squeeze 2d6"),
        ("2 arms + squeeze, 1 beak", "1d4 arm, 2d6 squeeze, 1d8 beak", "2 arms 1d4, 1 beak 1d8, or 1 squeeze 2d6"),
        ("1 swoop or 2 talons", "2 x talon damage, 1d4 talon", "1 swoop None, or 2 talons 1d4"),
        ("1 horn, 1 kick, 1 tail", "1d8 horn1d6 kick 1d4 tail", "1 horn 1d8, 1 kick 1d6, 1 tail 1d4"),
        ("1 horn, 1 kick", "horn 1d8 kick 1d6", "1 horn 1d8, 1 kick 1d6"),
        ("2 talons or 1 beak", "1d6 talon or beak", "2 talons 1d6, or 1 beak 1d6"),
        ("3", "1d4 1d4 1d8", "2 - 1d4, 1 - 1d8"),
        ("2 slaps", "1d4, 1d6, or1d8", "2 slaps 1d4, or 1 slaps 1d6, or 1 slaps 1d8"),
        ("2 fangs + frost", "1d6 fang, 1d4/round frost", "2 fangs 1d6"),
        ("1 ram horn or breath", "1d6 horn, 3d6 ram breath", "1 ram horn 1d6, or 1 breath 3d6"),
        ("1 gulp + swallow on 19 or 20", "2d6", "1 gulp 2d6"),
    ],
)
def test_attacks_pair_with_a_separate_damage_field(attacks, damage, expected):
    assert routine(read(f"\nArmor Class: 5\nHit Dice: 3\nAttacks: {attacks}\nDamage: {damage}")) == expected


def test_an_aura_stays_with_its_attack_and_is_reported():
    [block] = tenfoot.read_monsters(
        "AC 5; HD 3; Att 1 horn + sparks, 1 kick; Dmg 1d6 horn, 1d4 kick, 1d8 per round sparks"
    )
    assert [each.rider for each in block.attacks] == ["1d8 per round sparks", None]
    assert any("not the 1d8" in note for note in block.assumed)


@pytest.mark.parametrize(
    ("fields", "reported"),
    [
        ("Att 1 kick; Dmg 1d6 (2d6 when angry)", "not the 2d6"),
        (
            "Att 1 kick or breath, 1 tail; Dmg 1d6 kick, 3d6 breath, 1d4 tail",
            "tail is taken as one of its usual attacks",
        ),
        ("Att 1 wail; Dmg dazed for 1d4 rounds", "not read as damage"),
        ("Atk pick +1d3+1 melee (1d6)", "Took +1 as the bonus to hit"),
    ],
)
def test_what_a_fight_leaves_out_is_reported(fields, reported):
    [block] = tenfoot.read_monsters(f"AC 5 [14]; HD 3; {fields}")
    assert any(reported in note for note in block.assumed + block.unread)


def test_bonuses_riders_and_range():
    block = read("AC 13; HD 2; Atk +1 pike +3 melee (d8 + 1 point Strength loss) or spit -1 ranged (blinded)")
    assert block.attacks == [
        PrintedAttack("+1 pike", 1, 3, "1d8", "1 point Strength loss"),
        PrintedAttack("spit", 1, -1, None, "blinded", ranged=True, alternative=True),
    ]


def test_an_attack_with_no_label_is_read_and_reported():
    block = read("2 HD, AC 6 [13], pincers 1d8, ML 7")
    assert (block.hit_dice, routine(block)) == (HitDice(2), "1 pincers 1d8")
    assert "no label" in block.assumed[0]


def test_an_endless_list_of_attacks_is_reported():
    block = read("AC 5; HD 3; Dmg " + "1d4/" * 40)
    assert block.attacks == []
    assert "more than 30" in block.unread[0]


def test_the_lesser_fields():
    block = read(
        "Init -1; AC 4 [15]; HD 9 (+8); MV 40', swim 20'; SV F4; ML Steady (12); AL Chaotic; NA 1d4; "
        "Resistant to Cold and piercing weapons; Vulnerable to sleep spells; SA drags under, save -2; "
        "SD Nil; Stealth +X; Smell: peat. It waits."
    )
    assert (block.initiative, block.attack_bonus, block.morale, block.stealth) == (-1, 8, 7, "X")
    assert (block.movement, block.saves, block.alignment) == ("40', swim 20'", "F4", "Chaotic")
    assert (block.resists, block.vulnerable) == (["cold", "piercing"], ["sleep"])
    assert (block.appearing, block.special) == ("1d4", "drags under, save -2")
    assert (block.other, block.description) == ({"Smell": "peat"}, "It waits.")


def test_thac0_is_not_an_armour_class():
    block = read("THAC0 17 [+2], HD 3, Att 1 × bite (1d6)")
    assert (block.thac0, block.attack_bonus, block.ac_descending) == (17, 2, None)


def test_what_makes_no_sense_is_listed():
    block = read("AC 5, HD plenty, Att 1 × bite (1d6), ML fearless")
    assert (block.hit_dice, block.morale) == (None, None)
    assert block.unread == [
        'Could not read the hit dice: "plenty".',
        'Could not read the morale: "fearless".',
    ]
