"""Blocks whose attacks are paragraphs."""

import re
import textwrap

import pytest

import tenfoot

HEAD = """Bog Lurker
Large monstrosity, unaligned
Armor Class 14 (natural armor)
Hit Points 45 (6d10 + 12)
Speed 30 ft., swim 30 ft.
STR DEX CON INT WIS CHA
17 (+3) 12 (+1) 15 (+2) 3 (−4) 11 (+0) 6 (−2)
Saving Throws Dex +3, Con +4
Skills Stealth +5
Condition Immunities prone
Senses darkvision 60 ft., passive Perception 10
Languages —
Challenge 3 (700 XP)
"""
BITE = "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) piercing damage"
CLAW = "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) slashing damage."
SPINE = "Tail Spine. Ranged Weapon Attack: +3 to hit, range 30/90 ft., one target. Hit: 1 piercing damage."


def paste(*actions):
    return HEAD + "\nActions\n\n" + "\n\n".join(actions)


def read(*actions):
    [block] = tenfoot.read_monsters(paste(*actions))
    return block


def routine(block):
    return " ".join(f"{'or ' * each.alternative}{each.count}×{each.name}" for each in block.attacks)


def traits(*actions):
    return [(each.name, each.attack, each.inputs) for each in read(*actions).traits if each.name != "immunity"]


def test_the_numbers():
    block = read(f"{BITE} plus 3 (1d6) acid damage.", SPINE)
    assert (block.name, block.ac_ascending, block.hp, block.other["INT"]) == ("Bog Lurker", 14, 45, "3 (−4)")
    assert [(each.bonus, each.damage, each.ranged) for each in block.attacks] == [
        (5, "2d6+3", False),
        (3, "1", True),
    ]
    assert block.unread == []
    assert [each.inputs for each in block.traits] == [{"to": ["grappling"]}, {"damage": "1d6", "kind": "acid"}]


@pytest.mark.parametrize(
    ("more", "damage", "apart"),
    [
        (" plus 7 (2d6) Fire damage.", "2d6+3", ["2d6 fire"]),
        (" plus 3 (1d6) fire damage and 2 (1d4) cold damage.", "2d6+3", ["1d6 fire", "1d4 cold"]),
        (" plus 2 (1d4) poison damage and 3 (1d6) fire damage.", "2d6+3+1d4", ["1d6 fire"]),
        (" plus 3 (1d6) fire damage, and the target is poisoned for 1 minute.", "2d6+3", ["1d6 fire"]),
        (" plus 3 (1d6) cold or fire damage.", "2d6+3+1d6", []),
        (" plus 5 (1d6 + 2) fire damage.", "2d6+3+1d6+2", []),
        (" plus 1 fire damage.", "2d6+3+1", []),
    ],
)
def test_further_dice_are_rolled_once_either_apart_or_in_the_sum(more, damage, apart):
    block = read(BITE + more)
    extra = ["{damage} {kind}".format(**each.inputs) for each in block.traits if each.name == "extra damage"]
    assert (block.attacks[0].damage, extra, block.unread) == (damage, apart, [])
    assert not any("A fight rolls" in each for each in block.assumed)


@pytest.mark.parametrize(
    ("multiattack", "expected"),
    [
        ("It makes three attacks: two with its claws and one with its bite.", "2×Claw 1×Bite or 1×Tail Spine"),
        ("It makes one Bite attack and two Claw attacks, or four Tail Spine attacks.", "1×Bite 2×Claw or 1×Tail Spine"),
        ("It howls. It then attacks twice with its spines.", "2×Tail Spine or 1×Bite or 1×Claw"),
        ("It attacks once with its bite and twice with its claws.", "1×Bite 2×Claw or 1×Tail Spine"),
        ("It makes a bite attack and 2 claw attacks.", "1×Bite 2×Claw or 1×Tail Spine"),
        ("It makes two Claw or Bite attacks.", "2×Claw or 1×Bite or 1×Tail Spine"),
        ("It makes two melee attacks.", "2×Bite or 1×Claw or 1×Tail Spine"),
    ],
)
def test_a_multiattack_is_its_routine(multiattack, expected):
    block = read(f"Multiattack. {multiattack}", f"{BITE}.", CLAW, SPINE)
    assert (routine(block), block.unread) == (expected, [])


@pytest.mark.parametrize(
    "multiattack", ["It makes a bite attack for each head.", "It makes two attacks: one with its bite and one to hug."]
)
def test_a_multiattack_that_is_not_understood_is_reported(multiattack):
    block = read(f"Multiattack. {multiattack}", f"{BITE}.", CLAW)
    assert (routine(block), "Multiattack" in block.unread[0]) == ("1×Bite or 1×Claw", True)


@pytest.mark.parametrize(
    ("more", "found"),
    [
        (", and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failure. "
         "If that drops it, it is stable but poisoned for 1 hour, and paralyzed while poisoned.",
         [("poison", "Bite", {"effect": "damage", "dc": "12", "damage": "2d6"})]),
        (", and the target is poisoned for 1 minute.",
         [("poison", "Bite", {"effect": "sickness", "time": "6 rounds"})]),
        (" plus 7 (2d6) poison damage.", []),
        (", and the target is grappled (escape DC 20). Until this grapple ends, it takes 4 (1d8) acid damage at the "
         "start of each of its turns.", [("hold", "Bite", {"damage": "1d8"})]),
        (". The target must succeed on a DC 13 Dexterity saving throw or be swallowed. A swallowed creature takes "
         "7 (2d6) acid damage at the start of each of its turns.",
         [("hold", "Bite", {"on": "a failed save", "damage": "2d6", "dc": "13"})]),
    ],
)  # fmt: skip
def test_what_follows_the_damage_belongs_to_that_attack(more, found):
    assert traits(CLAW, BITE + more) == found


def test_the_name_of_an_attack_calls_for_nothing():
    assert traits(BITE.replace("Bite", "Constrict") + ", and the target is grappled (escape DC 13).") == []


@pytest.mark.parametrize(
    "action",
    [
        "Constrict. One creature must succeed on a DC 12 Strength saving throw or be grappled.",
        "Idol. It carries an idol, which has AC 15; 20 hit points; and immunity to fire.",
        "Stony Sleep. In sunlight it has the petrified condition.",
    ],
)
def test_words_that_only_sound_like_a_trait(action):
    assert [each.text for each in read(CLAW, action).traits] == [["immune to prone"]]


def test_a_hold_may_take_several_sentences():
    more = ", and it attaches. It can't bite again. The victim takes 2 (1d4) cold damage at the end of each turn."
    assert traits(BITE + more) == [("hold", "Bite", {"damage": "1d4"})]


def test_another_action_is_not_set_off_by_a_hit():
    ray = "Numbing Song. Whoever it points at must succeed on a DC 11 Wisdom saving throw or be paralyzed."
    assert traits(CLAW, ray) == [("paralysis", None, {"dc": "11", "by_hit": False})]


def test_a_poisonous_breath_is_a_breath_that_recharges():
    breath = (
        "Marsh Breath (Recharge 5–6). It exhales a 15-foot cone. Each creature there must make a DC 12 Constitution "
        "saving throw, taking 14 (4d6) poison damage on a failed save."
    )
    assert traits(CLAW, breath) == [
        ("breath", None, {"damage": "4d6", "kind": "poison", "uses": 99, "chance": 2, "dc": "12"})
    ]


def test_a_page_copied_from_a_pdf_reads_the_same():
    actions = [
        "Multiattack. It makes one Bite attack and two Claw attacks.",
        f"{BITE}, and the target is poisoned.",
        CLAW,
    ]
    scores = HEAD[HEAD.index("STR") : HEAD.index("Saving")]
    names, numbers = scores.splitlines()
    in_a_column = "".join(f"{a}\n{b.strip(')')})\n" for a, b in zip(names.split(), numbers.split(") "), strict=True))
    page = HEAD.replace(scores, in_a_column) + "ACTIONS\n" + "\n".join(textwrap.fill(each, 50) for each in actions)
    clean, copied = read(*actions), tenfoot.read_monsters(f"{page}\n{page}")
    assert [(each.attacks, each.traits, each.other) for each in copied] == [
        (clean.attacks, clean.traits, clean.other)
    ] * 2


def test_the_layout_of_2024():
    head = (
        "Bog Lurker\nLarge Monstrosity, Chaotic Evil\nAC 14 Initiative +1 (11)\nHP 45 (6d10 + 12)\nSpeed 30 ft.\n"
        "MOD SAVE MOD SAVE\nStr 17 +3 +3 Dex 12 +1 +3 Con 15 +2 +4\nInt 3 −4 −4 Wis 11 +0 +0 Cha 6 −2 −2\n"
        "Senses Passive Perception 10\nLanguages None\nCR 3 (XP 700; PB +2)\nActions\n"
    )
    text = head + "Rend. Melee Attack Roll: +5, reach 5 ft.\nHit: 10 (2d6 + 3) Slashing damage.\n\n"
    blocks = tenfoot.read_monsters(text + text.replace("Bog", "Fen"))
    assert [(each.name, routine(each), each.attacks[0].damage, each.unread) for each in blocks] == [
        (name, "1×Rend", "2d6+3", []) for name in ("Bog Lurker", "Fen Lurker")
    ]


def test_an_attack_that_must_recharge_is_not_its_usual_one():
    assert routine(read(BITE.replace("Bite", "Bite (Recharge 6)"), CLAW)) == "1×Claw or 1×Bite"


def test_too_many_attacks_are_refused():
    assert "more than 30" in read(*[CLAW] * 31).unread[0]


OPTIONAL = ("Saving", "Skills", "Condition", "Senses", "Languages", "Challenge")


@pytest.mark.parametrize("lacking", [OPTIONAL[:4], OPTIONAL[:5], OPTIONAL, OPTIONAL[5:], ("Speed",)])
@pytest.mark.parametrize("heading", ["Actions\n", ""])
def test_a_block_may_lack_lines(lacking, heading):
    head = "".join(line for line in HEAD.splitlines(keepends=True) if not line.startswith(lacking))
    short = f"{head}Damage Transfer. It shares its wounds.\n{heading}{CLAW}\n\n".replace("Class 14", "Class 8")
    first, second = tenfoot.read_monsters(short + paste(SPINE))
    assert (first.ac_ascending, first.other["STR"], first.other["CHA"]) == (8, "17 (+3)", "6 (−2)")
    assert (routine(first), first.unread, "shares its wounds" in first.description) == ("1×Claw", [], True)
    assert second == read(SPINE)


def test_scores_may_lack_their_modifiers():
    [block] = tenfoot.read_monsters(re.sub(r" \([+−]\d\)", "", paste(CLAW)))
    assert (block.other["STR"], block.other["CHA"], routine(block)) == ("17", "6", "1×Claw")


def test_attacks_with_one_name_are_all_kept_and_each_has_its_own_traits():
    venom = "The target must succeed on a DC 11 Constitution saving throw or take 7 (2d6) poison damage."
    bites = f"{BITE}.", f"{CLAW.replace('Claw', 'Bite (Snake Form Only)')} {venom}"
    block = read("Multiattack. It makes two bite attacks.", *bites)
    assert (routine(block), [each.damage for each in block.attacks]) == ("2×Bite or 1×second Bite", ["2d6+3", "1d4+3"])
    assert [each[:2] for each in traits(*bites)] == [("poison", "second Bite")]
    rare_first = read("Multiattack. It makes two claw attacks.", CLAW.replace("Claw", "Claw (Recharge 6)"), CLAW)
    assert routine(rare_first) == "2×second Claw or 1×Claw"
    assert len(read(*[CLAW] * 12).attacks) == 12
