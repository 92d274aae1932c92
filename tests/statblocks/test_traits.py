"""Finding traits in a block's words, reading more games, and losing nothing."""

import random
import re

import pytest

import tenfoot
from tenfoot import TenfootError


def read(text):
    [block] = tenfoot.read_monsters(text)
    return block


def traits(prose):
    block = read(f"Thing: AC 5 [14], HD 4, Att 2 × claw (1d4), 1 × sting (1d6).\n\n{prose}")
    return [(each.name, each.attack, each.inputs) for each in block.traits]


@pytest.mark.parametrize(
    ("prose", "found"),
    [
        ("Anyone hit by its sting must save vs. Poison at -2 or die in 1d6 rounds.",
         [("poison", "sting", {"effect": "slow death", "bonus": -2, "time": "1d6 rounds"})]),
        ("Its claws paralyse for 3d6 rounds, though elves are immune.",
         [("paralysis", "claw", {"lasts": "3d6 rounds", "spares": ["elf"]})]),
        ("- **Breath:** A cone of frost, twice a day, for damage equal to its current hit points.",
         [("breath", None, {"damage": "me.hp", "kind": "cold", "uses": 2})]),
        ("It can only be harmed by silver weapons or magic, and is immune to fire.",
         [("harmed only by", None, {"by": ["magic", "silver"]}), ("immunity", None, {"to": ["fire"]})]),
        ("Like all undead, it hates the sun.",
         [("immunity", None, {"to": ["sleep", "charm", "hold", "poison"], "undead": True})]),
        ("It is immune to poison and paralysis.", [("immunity", None, {"to": ["poison", "paralysis"]})]),
        ("It is immune to non-magical fire.", [("immunity", None, {"to": ["fire"]})]),
        ("It surprises on 1-4 on 1d6.", [("surprise", None, {"chance": 4})]),
        ("It is not poisonous, and it can hold its breath for an hour.", []),
        ("Victims save vs. Paralysis or drop what they hold. A save vs. Dragon Breath halves its spray.", []),
        ("Variants: A few are found with fiery breath.", []),
        ("It regenerates 1 hit point per day.", []),
        ("It is immune to fire and normal weapons.",
         [("harmed only by", None, {"by": ["magic"]}), ("immunity", None, {"to": ["fire"]})]),
        ("It is immune to normal weapons, cold and illusions.",
         [("harmed only by", None, {"by": ["magic"]}), ("immunity", None, {"to": ["cold", "illusion"]})]),
        ("It is immune to poison, and to piercing weapons other than cold iron.",
         [("immunity", None, {"to": ["piercing", "poison"]})]),
        ("A sting calls for a saving throw, and 2d6 poison damage follows a failure.",
         [("poison", "sting", {"effect": "damage", "damage": "2d6"})]),
        ("Whoever is grappled by a claw takes 1d8 damage on each later turn.", [("hold", "claw", {"damage": "1d8"})]),
        ("After a claw, the victim gains the paralysed condition.", [("paralysis", "claw", {})]),
        ("Resistances Acid Immunities Cold; Petrified", [("immunity", None, {"to": ["cold", "petrification"]})]),
        ("It spins a cocoon (AC 7; 9 hp; immune to cold) around its eggs.", []),
        ("It can't be petrified, and is unable to breathe fire.", []),
        ("Non-magical weapons cannot harm it.", [("harmed only by", None, {"by": ["magic"]})]),
        ("Blunt weapons do no damage to it.", [("immunity", None, {"to": ["bashing"]})]),
        ("Each sting inflicts one negative level.", [("energy drain", "sting", {})]),
        ("A claw hangs on, for 1d3 damage every round.", [("hold", "claw", {"damage": "1d3"})]),
        ("Its breath turns the living to stone.", [("petrification", None, {"by_hit": False}), ("breath", None, {})]),
        ("Whoever is stung must save vs. Poison or be sickened for 2d4 rounds.",
         [("poison", None, {"effect": "sickness", "time": "2d4 rounds"})]),
        ("It can wrap itself round a ship, and constrict.", []),
        ("Victims of its charm are immune to it for a day, and creatures immune to sleep are not harmed.", []),
        ("It grabs with its claws and then uses its sting, which is poisonous.", [("poison", "sting", {})]),
        ("Its claws and its sting are poisonous.", [("poison", "claw", {}), ("poison", "sting", {})]),
        ("Breath: A gas. Save or sleep for 1d6+1 turns.", [("breath", None, {})]),
        ("Paralysis: By its sting. Those near it save vs. poison or fight at -2 to hit.", [("paralysis", "sting", {})]),
        ("Toxin: Its sting. DC 12, or paralysed 1d4 rounds.",
         [("poison", "sting", {"effect": "paralysis", "dc": "12", "time": "1d4 rounds"})]),
        ("Critical Damage: The target is paralysed.", []),
        ("It is immune to poison and resistant to fire.", [("immunity", None, {"to": ["poison"]})]),
        ("It has advantage on saves against the paralysed and poisoned conditions, and magic can't put it to sleep.",
         [("immunity", None, {"to": ["sleep"]})]),
        ("It dies only if it is hit by fire, and its claws overcome immunity to nonmagical attacks.", []),
        ("Summon Undead: It calls up the dead.", []),
        ("Sting: Anyone other than an elf is paralysed.", [("paralysis", "sting", {"spares": ["elf"]})]),
        ("Poison: Its sting, half the time. Save or take 2d6 damage.",
         [("poison", "sting", {"effect": "damage", "damage": "2d6"})]),
        ("If run through, it is paralysed until someone pulls out the stake.", []),
    ],
)  # fmt: skip
def test_prose(prose, found):
    assert traits(prose) == found


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        ("SPECIAL DEFENSES: +1 or better weapon to hit", [("harmed only by", {"by": ["magic"]})]),
        (
            "SPECIAL DEFENSES: +2 to hit; regeneration",
            [("harmed only by", {"by": ["magic", "+2"]}), ("regeneration", {})],
        ),
        ("SPECIAL DEFENSES: +1 or silver to hit", [("harmed only by", {"by": ["magic", "silver"]})]),
        ("SPECIAL DEFENSES: Silver or magic weapon to hit", [("harmed only by", {"by": ["magic", "silver"]})]),
        ("SPECIAL ATTACKS: +2 to hit\nSPECIAL DEFENSES: +2 to saves", []),
        ("Immunities: bludgeoning and slashing that is nonmagical", [("harmed only by", {"by": ["magic"]})]),
        ("Immunities: cold; petrified", [("immunity", {"to": ["cold", "petrification"]})]),
        ("SPECIAL ATTACKS: Poison gas", [("poison", {"by_hit": False})]),
        ("SPECIAL ATTACKS: Breathes poison gas", [("breath", {"kind": "poison"})]),
        ("SPECIAL ATTACKS: Energy and wisdom drain", [("energy drain", {}), ("ability drain", {"score": "WIS"})]),
        (
            "Damage Immunities cold, bludgeoning and slashing from nonmagical attacks\nCondition Immunities charmed",
            [("harmed only by", {"by": ["magic"]}), ("immunity", {"to": ["cold", "charm"]})],
        ),
    ],
)
def test_special_lines(lines, found):
    block = read(f"Thing\nARMOR CLASS: 4\nHIT DICE: 5\nDAMAGE/ATTACK: 1-8\n{lines}")
    assert [(each.name, each.inputs) for each in block.traits] == found


def test_a_plus_among_defences_is_said_to_be_a_weapon_and_hides_no_other_ability():
    block = read("Thing\nAC: 4\nHD: 5\nDamage: 1-8\nSpecial Attacks: Rusts iron\nSpecial Defences: +1 to hit")
    assert [each.text for each in block.traits] == [["+1 weapon to hit"]]
    assert "taken as the weapon" in " ".join(block.assumed)


def test_what_a_trait_takes_as_usual_is_said():
    assert "be helpless for 2d4 turns" in read("Thing: AC 5 [14], HD 4, Att 1 × claw (1d4 + paralysis)").assumed[-1]
    assert read("Thing: AC 5 [14], HD 4, Att 1 × claw (1d4). Special: regenerates 2 hp per round").assumed == []


@pytest.mark.parametrize(
    ("printed", "xp", "saves"),
    [
        ("SV D12 W13 P14 B15 S16 (1), XP 1,250", 1250, {"save_death": 12, "save_spells": 16, "save_level": 1}),
        ("Save 13; CL/XP 5/240", 240, {"save_breath": 13}),
        ("Save As: Fighter: 4", None, {"save_class": "fighter", "save_level": 4}),
    ],
)
def test_experience_and_saves_are_numbers(printed, xp, saves):
    block = read(f"Thing: AC 5 [14], HD 4, Att 1 × claw (1d4), {printed}")
    assert (block.xp, {name: block.saving_throws[name] for name in saves}) == (xp, saves)


SHOUTED = "GRUB\nFREQUENCY Rare\nARMOUR CLASS 4 [16]\nHIT DICE 3\nMELEE ATTACKS 2 hooks (1d4 slashing)\n"
SHOUTED += "MISSILE ATTACKS Spit (1d6)\nSPECIAL ATTACKS Paralysis\nMORALE 80"


@pytest.mark.parametrize(
    ("text", "name", "ac", "toughness", "attacks"),
    [
        (SHOUTED, "GRUB", 16, 3, [(2, "1d4"), (1, "1d6")]),
        ("# Grub\n\n6 HP, 2 Armor, 9 STR, 9 DEX, 9 WIL, hook (d8)", "Grub", 14, 6, [(1, "1d8")]),
        ("Grub\nSTR 8, DEX 12, WIL 17, 9hp, Armour 1, Claws (d6).", "Grub", 12, 9, [(1, "1d6")]),
        ("Creature\tHD\tActions and Specials\nGrub\t3\tHides in mud", "Grub", 12, 3, [(1, "2d4")]),
        ("Grub\nHD 2 Def leather Bite 1d6\nMov 12 Int 4 Mor 7", "Grub", 12, 2, [(1, "1d6")]),
        ("Grub: Armour 13, Move 60', 1 Hit Die, bite 1d4, Morale 7.", "Grub", 13, 1, [(1, "1d4")]),
        ("Grub: AC 13, HD 2, Attacks: 3x Hook (1d3) Tail Lash (1d6)", "Grub", 13, 2, [(3, "1d3"), (1, "1d6")]),
        ("Grub, 9 HD\nArmor Class: 15\nHit Dice: 9\nDamage: 2d6", "Grub, 9 HD", 15, 9, [(1, "2d6")]),
        ("Grub\nHit Points: 2,400\nArmor Class: 15\nDamage: 2d6", "Grub", 15, 2400, [(1, "2d6")]),
    ],
)
def test_more_games(text, name, ac, toughness, attacks):
    block = read(text)
    assert (block.name, block.ac_ascending, block.hit_dice.count if block.hit_dice else block.hp) == (
        name,
        ac,
        toughness,
    )
    assert ([(each.count, each.damage) for each in block.attacks], block.unread) == (attacks, [])


def test_a_monster_with_no_attack_says_so():
    assert read("Statue: AC 4, HD 3, MV 30").unread == ["No attack was found."]


@pytest.mark.parametrize(
    "text",
    ["Level | XP | HD | Attack\n1 | 0 | 1d8 | +0", "Ann, fighter 3: STR 15, DEX 11, CON 13, 16 hp, sword (d8)",
     "Fire Ball\nLevel: 3\nRange: 240'\nDamage: 1d6 for each level"],
)  # fmt: skip
def test_what_is_no_monster_is_not_read_as_one(text):
    with pytest.raises(TenfootError, match="no stat block"):
        tenfoot.read_monsters(text)


@pytest.mark.parametrize("seed", range(4))
def test_dice_put_anywhere_in_a_block_end_up_somewhere(seed):
    luck = random.Random(seed)
    for _ in range(60):
        text = luck.choice([SHOUTED, "Imp: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d4), THAC0 19, ML 7.\n\nIt bites."])
        place = luck.choice([each.start() for each in re.finditer(r"\s", text)][1:])
        try:
            blocks = tenfoot.read_monsters(
                f"{text[:place]}{luck.choice([' 7d9', ' (7d9)', chr(10) + 'Odd: 7d9'])}{text[place:]}"
            )
        except TenfootError:
            continue
        assert "7d9" in str(blocks) or "count=7, die=9" in str(blocks), (text, place)


@pytest.mark.parametrize(
    ("prose", "given"),
    [
        ("Save vs. poison or take 2d6 damage.", {"effect": "damage", "damage": "2d6"}),
        ("Save vs. Poison at +4 or be sick for 10 days.", {"effect": "sickness", "bonus": 4, "time": "10 days"}),
    ],
)
def test_a_sentence_under_a_block_says_what_its_poison_does(prose, given):
    [block] = tenfoot.read_monsters(f"Asp: AC 6, HD 2, #AT 1, D 1-4 + poison, ML 7. {prose}")
    [trait] = block.traits
    assert {name: trait.inputs[name] for name in given} == given


@pytest.mark.parametrize(
    "prose", ["These undead are slow.", "An undead corpse, it attacks last.", "Turned as zombies."]
)
def test_the_undead_are_known_as_such(prose):
    [block] = tenfoot.read_monsters(f"Shambler: AC 6, HD 2, #AT 1, D 1-4, ML 12. {prose}")
    assert [each.inputs["undead"] for each in block.traits] == [True]


def test_damage_that_is_only_a_word_is_no_second_attack():
    [block] = tenfoot.read_monsters("Centipede: AC 9, HD 1/2, hp 2, #AT 1, D poison, ML 7.")
    assert len(block.attacks) == 1


def test_a_paragraph_about_one_column_gives_no_trait_to_the_other():
    table = "Toad\n\n\tMarsh\tKing\nArmor Class:\t12\t14\nHit Dice:\t2\t5\nDamage:\t1d4\t1d8\n\n"
    prose = "King toads are larger. All are immune to cold.\n\nKing toads have a poisonous bite. They rule the others."
    marsh, king = tenfoot.read_monsters(table + prose)
    assert [[each.name for each in block.traits] for block in (marsh, king)] == [["immunity"], ["immunity", "poison"]]
    assert marsh.unread == king.unread == []


def test_a_trait_that_is_tied_to_no_one_attack_says_so():
    block = read("Thing\nAC: 4\nHD: 5\nNo. of Attacks: 2\nDamage: 2-16/1-6\nSpecial Attacks: Poison")
    assert "not clear which attack sets off its poison" in block.assumed[-1]


@pytest.mark.parametrize(
    ("attacks", "found"),
    [
        ("bite (1d6 + 1d4 fire), claw (1d4)", [("bite", {"damage": "1d4", "kind": "fire"})]),
        ("bite (1d6 plus 2d6 frost damage)", [("bite", {"damage": "2d6", "kind": "cold"})]),
        ("bite (1d6 + 1d4 fire per round)", []),
        ("bite (1d6 + 1d4 fire, save for half)", []),
        ("bite (1d6). Special: explodes for 2d6 fire", []),
        ("bite (1d6) or bite (1d6 + 1d4 fire)", [("bite", {"damage": "1d4", "kind": "fire"})]),
        (
            "bite (1d6 + 1d4 cold) or bite (1d6 + 1d4 fire)",
            [("bite", {"damage": "1d4", "kind": "cold"}), ("second bite", {"damage": "1d4", "kind": "fire"})],
        ),
    ],
)
def test_dice_after_the_damage_are_extra_damage_only_if_nothing_more_is_said(attacks, found):
    block = read(f"Thing: AC 5 [14], HD 4, Att {attacks}.")
    assert [(each.attack, each.inputs) for each in block.traits] == found
    assert any("A fight rolls" in note for note in block.assumed) == ("+" in attacks and not found)
